#include "anyview/image.hpp"

#include <cstdlib>

#include "support/require.hpp"

namespace anyview {
namespace {

/// One of `channels` whose bytes alternate.
Plane plane(const void* pixels, int width, int height, std::ptrdiff_t stride, int channel = 0,
            int channels = 1) {
  require(pixels && width > 0 && height > 0, "the image is empty");
  const std::ptrdiff_t row = std::ptrdiff_t{width} * channels;
  require(stride == 0 || stride >= row || stride <= -row,
          "the image's stride is shorter than a row; it counts bytes");
  return {static_cast<const char*>(pixels) + channel, width, height, stride ? stride : row,
          channels};
}

int half(int side) { return side - side / 2; }

std::array<double, 12> yuv_to_rgb(Yuv colours, int bits) {
  constexpr double kLumaWeights[][2] = {
      {0.299, 0.114}, {0.2126, 0.0722}, {0.2627, 0.0593}, {0.212, 0.087}};
  require(bits >= 8 && bits <= 16, "a sample must have 8 to 16 bits");
  const auto [red, blue] = kLumaWeights[colours.standard];
  const double green = 1 - red - blue, step = 1 << (bits - 8), full = (1 << bits) - 1;
  const double y = 1 / (colours.full_range ? full : 219 * step);
  const double u = (2 - 2 * blue) / (colours.full_range ? full : 224 * step);
  const double v = (2 - 2 * red) / (colours.full_range ? full : 224 * step);
  std::array<double, 12> map = {y, 0, v, 0, y, -u * blue / green, -v * red / green, 0, y, u, 0, 0};
  for (std::size_t row = 0; row < map.size(); row += 4) {
    map[row + 3] =
        -step * ((colours.full_range ? 0 : 16) * y + 128 * (map[row + 1] + map[row + 2]));
  }
  return map;
}

}  // namespace

Image::Image(const std::array<Plane, 3>& rgb)
    : planes(rgb), to_rgb{}, width(rgb[0].width), height(rgb[0].height) {
  to_rgb[0] = to_rgb[5] = to_rgb[10] = 1.0 / 255;
}

Image::Image(const std::array<Plane, 3>& yuv, Yuv colours, int bits) : Image(yuv) {
  bytes_per_sample = bits > 8 ? 2 : 1;
  to_rgb = yuv_to_rgb(colours, bits);
}

Image Image::rgb(const void* pixels, int width, int height, std::ptrdiff_t stride) {
  const auto channel = [&](int k) { return plane(pixels, width, height, stride, k, 3); };
  return Image({channel(0), channel(1), channel(2)});
}

Image Image::bgr(const void* pixels, int width, int height, std::ptrdiff_t stride) {
  const auto [blue, green, red] = rgb(pixels, width, height, stride).planes;
  return Image({red, green, blue});
}

Image Image::grey(const void* pixels, int width, int height, std::ptrdiff_t stride) {
  const Plane only = plane(pixels, width, height, stride);
  return Image({only, only, only});
}

Image Image::nv12(const void* y, const void* uv, int width, int height, std::ptrdiff_t y_stride,
                  std::ptrdiff_t uv_stride, Yuv colours) {
  const auto chroma = [&](int k) { return plane(uv, half(width), half(height), uv_stride, k, 2); };
  return {{plane(y, width, height, y_stride), chroma(0), chroma(1)}, colours};
}

Image Image::i420(const void* y, const void* u, const void* v, int width, int height,
                  std::ptrdiff_t y_stride, std::ptrdiff_t uv_stride, Yuv colours) {
  const auto chroma = [&](const void* at) {
    return plane(at, half(width), half(height), uv_stride);
  };
  return {{plane(y, width, height, y_stride), chroma(u), chroma(v)}, colours};
}

}  // namespace anyview
