#include "network/packing.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "kernels/layers.hpp"

namespace anyview {

using namespace kernels;

namespace {

float finest_step(std::span<const float> row, int levels, bool signed_inputs) {
  constexpr std::size_t kTerms = 2 * kPairsPerSum;
  // Rounding adds at most a half to each of a sum's weights.
  const auto budget = float(std::numeric_limits<std::int32_t>::max() / levels - kTerms);
  float step = 1e-30f;
  for (std::size_t first = 0; first < row.size(); first += kTerms) {
    float net = 0, gross = 0, largest = 0;
    for (const float weight : row.subspan(first, std::min(kTerms, row.size() - first))) {
      net += weight;
      gross += std::abs(weight);
      largest = std::max(largest, std::abs(weight));
    }
    // Without negative inputs, only the weights of one sign can add up.
    const float reach = signed_inputs ? gross : (gross + std::abs(net)) / 2;
    step = std::max({step, reach / budget, largest / std::numeric_limits<std::int16_t>::max()});
  }
  return step;
}

std::int32_t pair_of(float low, float high, float step) {
  const auto bits = [step](float weight) {
    return std::bit_cast<std::uint32_t>(weight / step + kRounder);
  };
  return std::int32_t((bits(low) & 0xffff) | bits(high) << 16);
}

}  // namespace

PackedWeights pack_pointwise(std::span<const float> weights, int outputs, int padded_inputs,
                             bool signed_inputs) {
  const int inputs = int(weights.size()) / outputs, pairs = padded_inputs / 2;
  const int panels = (outputs + kPanel - 1) / kPanel;
  PackedWeights result{AlignedVector<std::int32_t>(panels * pairs * kPanel),
                       AlignedVector<float>(panels * kPanel)};
  std::vector<float> row(padded_inputs);
  for (int output = 0; output < outputs; ++output) {
    std::ranges::copy(weights.subspan(output * inputs, inputs), row.begin());
    const float step = result.weights[output] = finest_step(row, kInputLevels, signed_inputs);
    for (int k = 0; k < pairs; ++k) {
      result.pairs[(output / kPanel * pairs + k) * kPanel + output % kPanel] =
          pair_of(row[2 * k], row[2 * k + 1], step);
    }
  }
  return result;
}

PackedWeights pack_stem(std::span<const float> weights, int outputs, int size) {
  std::vector<float> even_rows(weights.size() / size * (size + 1));
  for (std::size_t i = 0; i < weights.size(); ++i) even_rows[i + i / size] = weights[i];
  return pack_pointwise(even_rows, outputs, 2 * stem_pairs(size), true);
}

PackedWeights pack_floats(std::span<const float> weights, int channels, int padded_channels) {
  const int taps = int(weights.size()) / channels;
  PackedWeights result{{}, AlignedVector<float>(taps * padded_channels)};
  for (int channel = 0; channel < channels; ++channel) {
    for (int tap = 0; tap < taps; ++tap) {
      result.weights[tap * padded_channels + channel] = weights[channel * taps + tap];
    }
  }
  return result;
}

PackedWeights pack_paired_depthwise(std::span<const float> weights, int size, int stride,
                                    int pad_left, int padded_channels) {
  const int parities = 2 / stride, pairs = (size + 1) / 2;
  PackedWeights result{AlignedVector<std::int32_t>(size * parities * pairs * padded_channels),
                       AlignedVector<float>(padded_channels)};
  for (int channel = 0; channel < int(weights.size()) / (size * size); ++channel) {
    const auto kernel = weights.subspan(channel * size * size, size * size);
    const float step = result.weights[channel] = finest_step(kernel, kDepthwiseLevels, false);
    for (int index = 0; index < size * parities * pairs; ++index) {
      const int row = index / pairs / parities, parity = index / pairs % parities;
      // A window that starts on an odd pixel leaves out the first half of its first word.
      const int first = 2 * (index % pairs) - (parity + pad_left) % 2;
      const auto at = [&](int k) { return k >= 0 && k < size ? kernel[row * size + k] : 0; };
      result.pairs[index * padded_channels + channel] = pair_of(at(first), at(first + 1), step);
    }
  }
  return result;
}

}  // namespace anyview
