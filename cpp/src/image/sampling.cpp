#include "image/sampling.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "anyview/limits.hpp"
#include "kernels/region.hpp"
#include "support/require.hpp"

namespace anyview {
namespace {

// The kernel counts pixels in float, which is exact up to here.
constexpr int kMaxSide = 1 << 24;

kernels::RegionChannel describe(const Plane& channel, const Plane& first, const Affine& to_image) {
  kernels::RegionChannel result{static_cast<const unsigned char*>(channel.data),
                                channel.width,
                                channel.height,
                                static_cast<int>(channel.row_stride),
                                static_cast<int>(channel.column_stride),
                                {},
                                false};
  // A subsampled channel has each sample at the centre of the pixels that it covers.
  const double steps[2] = {std::ceil(1.0 * first.width / channel.width),
                           std::ceil(1.0 * first.height / channel.height)};
  for (std::size_t i = 0; i < 6; ++i) {
    const double half = i % 3 == 2 ? 0.5 : 0.0;
    result.to_channel[i] = static_cast<float>((to_image[i] + half) / steps[i / 3] - half);
  }
  return result;
}

bool same_grid(const Plane& a, const Plane& b) {
  return a.width == b.width && a.height == b.height && a.row_stride == b.row_stride &&
         a.column_stride == b.column_stride;
}

Affine after(const Affine& a, const Affine& b) {
  return {a[0] * b[0] + a[1] * b[3], a[0] * b[1] + a[1] * b[4], a[0] * b[2] + a[1] * b[5] + a[2],
          a[3] * b[0] + a[4] * b[3], a[3] * b[1] + a[4] * b[4], a[3] * b[2] + a[4] * b[5] + a[5]};
}

}  // namespace

void validate(const Image& image) {
  require(image.bytes_per_sample == 1 || image.bytes_per_sample == 2,
          "samples must have one or two bytes");
  require(image.width > 0 && image.height > 0, "the image is empty");
  require(std::size_t(image.width) * std::size_t(image.height) <= limits::kPixels,
          "the image passes the limit of 8192 x 8192 pixels");
  for (const Plane& plane : image.planes) {
    require(plane.data && plane.width > 0 && plane.height > 0, "the image is empty");
    const double extent = std::abs(double(plane.row_stride)) * plane.height +
                          std::abs(double(plane.column_stride)) * plane.width;
    require(std::max(plane.width, plane.height) <= kMaxSide &&
                extent <= std::numeric_limits<int>::max(),
            "the image is too large");
  }
}

void sample(const Image& image, const Affine& to_image, int width, int height, Levels levels,
            std::span<float> rgb) {
  validate(image);
  require(std::min(width, height) >= 0 && std::max(width, height) <= kMaxSide &&
              rgb.size() == 3 * std::size_t(width) * std::size_t(height),
          "the output does not have the region's size");
  kernels::RegionTask task{};
  for (std::size_t c = 0; c < 3; ++c) {
    task.channels[c] = describe(image.planes[c], image.planes[0], after(image.to_stored, to_image));
    task.channels[c].shares_taps = c > 0 && same_grid(image.planes[c], image.planes[c - 1]);
  }
  task.wide_samples = image.bytes_per_sample == 2;
  std::ranges::transform(image.to_rgb, task.to_rgb, [](double x) { return static_cast<float>(x); });
  task.width = width;
  task.height = height;
  task.low = levels.black;
  task.high = levels.white;
  task.black_border = levels.black_border;
  task.rgb = rgb.data();
  dispatch([&]<Isa I> { kernels::sample_region<I>(task); });
}

}  // namespace anyview
