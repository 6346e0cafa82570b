#include "anyview/image.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "anyview/error.hpp"
#include "kernels/region.hpp"

namespace anyview {
namespace {

// The kernel counts pixels in float, which is exact up to here.
constexpr int kMaxSide = 1 << 24;

void check(const ImageChannel& channel) {
  if (!channel.data || std::min(channel.width, channel.height) < 1) {
    throw InputError("the image is empty");
  }
  const double extent = std::abs(static_cast<double>(channel.row_stride)) * channel.height +
                        std::abs(static_cast<double>(channel.column_stride)) * channel.width;
  if (std::max(channel.width, channel.height) > kMaxSide ||
      extent > std::numeric_limits<int>::max()) {
    throw InputError("the image is too large");
  }
}

kernels::RegionChannel describe(const ImageChannel& channel, const ImageChannel& first,
                                const std::array<double, 6>& to_image) {
  check(channel);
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

bool same_grid(const ImageChannel& a, const ImageChannel& b) {
  return a.width == b.width && a.height == b.height && a.row_stride == b.row_stride &&
         a.column_stride == b.column_stride;
}

}  // namespace

void sample_region(const Image& image, const ImageRegion& region, std::span<float> rgb) {
  if (image.bytes_per_sample != 1 && image.bytes_per_sample != 2) {
    throw InputError("samples must have one or two bytes");
  }
  if (std::min(region.width, region.height) < 0 ||
      std::max(region.width, region.height) > kMaxSide ||
      rgb.size() !=
          3 * static_cast<std::size_t>(region.width) * static_cast<std::size_t>(region.height)) {
    throw InputError("the output does not have the region's size");
  }
  kernels::RegionTask task{};
  for (std::size_t c = 0; c < 3; ++c) {
    task.channels[c] = describe(image.channels[c], image.channels[0], region.to_image);
    task.channels[c].shares_taps = c > 0 && same_grid(image.channels[c], image.channels[c - 1]);
  }
  task.wide_samples = image.bytes_per_sample == 2;
  std::ranges::transform(image.to_rgb, task.to_rgb, [](double x) { return static_cast<float>(x); });
  task.width = region.width;
  task.height = region.height;
  task.low = region.low;
  task.high = region.high;
  task.black_border = region.black_border;
  task.rgb = rgb.data();
  dispatch([&]<Isa I> { kernels::sample_region<I>(task); });
}

}  // namespace anyview
