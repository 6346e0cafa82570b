#pragma once

#include <array>
#include <cstddef>

namespace anyview {

/// One channel of a picture. Strides are in bytes and may be negative.
struct Plane {
  const void* data = nullptr;
  int width = 0, height = 0;
  std::ptrdiff_t row_stride = 0, column_stride = 0;
};

/// How Y, U and V stand for colours.
struct Yuv {
  enum Standard { bt601, bt709, bt2020, smpte240m };
  Standard standard = bt601;
  /// Otherwise black is 16 and white is 235.
  bool full_range = false;
};

/// A picture, which borrows its pixels. A stride is the bytes from one row to the next. It may be
/// negative, and 0 means that the rows have no padding.
struct Image {
  static Image rgb(const void* pixels, int width, int height, std::ptrdiff_t stride = 0);
  static Image bgr(const void* pixels, int width, int height, std::ptrdiff_t stride = 0);
  static Image grey(const void* pixels, int width, int height, std::ptrdiff_t stride = 0);
  /// U and V alternate in `uv`, at half the width and height.
  static Image nv12(const void* y, const void* uv, int width, int height,
                    std::ptrdiff_t y_stride = 0, std::ptrdiff_t uv_stride = 0, Yuv colours = {});
  static Image i420(const void* y, const void* u, const void* v, int width, int height,
                    std::ptrdiff_t y_stride = 0, std::ptrdiff_t uv_stride = 0, Yuv colours = {});

  /// From red, green and blue planes of bytes.
  explicit Image(const std::array<Plane, 3>& rgb);
  /// From Y, U and V planes. The last two may be subsampled. Past 8 bits, a sample has two bytes.
  Image(const std::array<Plane, 3>& yuv, Yuv colours, int bits = 8);

  std::array<Plane, 3> planes;
  int bytes_per_sample = 1;
  /// Row-major 3x4 map from the three samples and a one to RGB in [0, 1].
  std::array<double, 12> to_rgb;
  /// Of the picture as it is shown, to which all coordinates refer.
  int width, height;
  /// Row-major 2x3 map from such coordinates to the first plane, for a picture that is stored
  /// turned or squeezed.
  std::array<double, 6> to_stored = {1, 0, 0, 0, 1, 0};
};

}  // namespace anyview
