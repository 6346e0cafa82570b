#include "pose/crop.hpp"

#include <algorithm>

#include "anyview/error.hpp"

namespace anyview {
namespace {

/// As a share of white.
constexpr float kDim = 0.15f, kBrightened = 0.7f;
constexpr std::size_t kProbeStep = 16;

/// Judges by the brightest part but for a few spots, such as a lamp.
void brighten(std::span<float> planes, std::size_t size, Levels levels) {
  thread_local std::vector<float> probes;
  probes.clear();
  for (std::size_t plane = 0; plane < 3; ++plane) {
    for (std::size_t row = kProbeStep / 2; row < size; row += kProbeStep) {
      for (std::size_t column = kProbeStep / 2; column < size; column += kProbeStep) {
        probes.push_back(planes[(plane * size + row) * size + column]);
      }
    }
  }
  if (probes.empty()) return;
  const auto bright = probes.end() - std::ptrdiff_t(probes.size() + 49) / 50;
  std::ranges::nth_element(probes, bright);
  const float white = (*bright - levels.black) / (levels.white - levels.black);
  if (!(white > 0 && white < kDim)) return;
  // Full gain comes gradually, so that a crop near the limit does not flicker.
  const float gain = std::min(std::pow(kDim / white, 3.0f), kBrightened / white);
  for (float& value : planes) {
    value = std::min((value - levels.black) * gain + levels.black, levels.white);
  }
}

}  // namespace

void crop(const Image& image, std::span<const Region> regions, int size, Levels levels,
          std::span<float> crops) {
  for (std::size_t k = 0; k < regions.size(); ++k) {
    const std::size_t values = crops.size() / regions.size();
    const std::span<float> planes = crops.subspan(k * values, values);
    sample(image, regions[k].to_image(size), size, size, levels, planes);
    brighten(planes, std::size_t(size), levels);
  }
}

const Network::Outputs& read_crops(const Network& network, const Image& image,
                                   std::span<const Region> regions, int size, Levels levels,
                                   std::span<const std::size_t> sizes, const std::string& name,
                                   const Network::Wanted& wanted) {
  thread_local std::vector<float> room;
  thread_local Network::Outputs outputs;
  const std::size_t values = regions.size() * 3 * std::size_t(size * size);
  room.resize(std::max(room.size(), values));
  crop(image, regions, size, levels, {room.data(), values});
  network.run_partly({room.data(), values}, size, outputs, wanted);
  const auto fits = [&](const auto& output, std::size_t each) {
    return output.size() == regions.size() * each;
  };
  if (!std::ranges::equal(outputs, sizes, fits)) {
    throw SetupError(name + " gives outputs of shapes unlike BlazePose's");
  }
  return outputs;
}

}  // namespace anyview
