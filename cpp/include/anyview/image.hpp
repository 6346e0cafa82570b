#pragma once

#include <array>
#include <cstddef>
#include <span>

namespace anyview {

/// One channel of a picture. Strides are in bytes and may be negative.
struct ImageChannel {
  const void* data = nullptr;
  int width = 0;
  int height = 0;
  std::ptrdiff_t row_stride = 0;
  std::ptrdiff_t column_stride = 0;
};

/// Three channels, such as R, G, B or Y, U, V. The last two may be subsampled.
struct Image {
  std::array<ImageChannel, 3> channels;
  int bytes_per_sample = 1;  ///< 1 or 2
  /// Row-major 3x4 map from the three samples and a one to RGB in [0, 1].
  std::array<double, 12> to_rgb{};
};

/// Which part of a picture to sample, and how to scale it.
struct ImageRegion {
  int width = 0;
  int height = 0;
  /// Row-major 2x3 map from (column, row, 1) of the output to a pixel of the first channel.
  std::array<double, 6> to_image{};
  float low = 0;              ///< the value of black
  float high = 1;             ///< the value of white
  bool black_border = false;  ///< otherwise the border is repeated
};

/// Resamples a region bilinearly into planar RGB, reading only the pixels that it needs.
void sample_region(const Image& image, const ImageRegion& region, std::span<float> rgb);

}  // namespace anyview
