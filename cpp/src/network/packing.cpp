#include "network/packing.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "kernels/layers.hpp"

namespace anyview {

using namespace kernels;

namespace {

constexpr int kMaxHalf = std::numeric_limits<std::int16_t>::max();

float finest_step(std::span<const float> row, int levels, int weight_levels, bool signed_inputs) {
  constexpr std::size_t kTerms = kChannelStep * kBlocksPerSum;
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
    step = std::max({step, reach / budget, largest / float(weight_levels)});
  }
  return step;
}

std::int32_t pair_of(float low, float high, float step) {
  const auto bits = [step](float weight) {
    return std::bit_cast<std::uint32_t>(weight / step + kRounder);
  };
  return std::int32_t((bits(low) & 0xffff) | bits(high) << 16);
}

std::uint32_t dot(std::int32_t a, std::int32_t b) {
  return std::uint32_t(std::int16_t(a) * std::int16_t(b)) + std::uint32_t((a >> 16) * (b >> 16));
}

/// Writes one output's excess and pairs for one part of its sum, kPanel apart.
void pack_part(std::span<const std::int32_t> pairs, bool crossed, std::int32_t* out) {
  constexpr std::size_t kThree = 3 * kBlockWords;
  const std::size_t in_threes = crossed ? pairs.size() / kThree * kThree : 0;
  std::uint32_t excess = 0;
  for (std::size_t row = 0; row < pairs.size(); ++row) {
    // Three blocks are read side by side.
    const std::size_t mixed = row / kThree * kThree + row % 3 * kBlockWords + row % kThree / 3;
    out[(1 + row) * kPanel] = pairs[row < in_threes ? mixed : row];
    if (row < in_threes && row % 3 == 0) excess += dot(pairs[mixed], pairs[mixed + kBlockWords]);
  }
  *out = std::int32_t(-excess);
}

}  // namespace

PackedWeights pack_pointwise(std::span<const float> weights, int outputs, int padded_inputs,
                             bool signed_inputs, bool crossed) {
  const int inputs = int(weights.size()) / outputs, pairs = padded_inputs / 2;
  const int panels = (outputs + kPanel - 1) / kPanel, rows = packed_rows(pairs / kBlockWords);
  PackedWeights result{AlignedVector<std::int32_t>(panels * rows * kPanel),
                       AlignedVector<float>(panels * kPanel)};
  std::vector<float> row(padded_inputs);
  std::vector<std::int32_t> words(pairs);
  for (int output = 0; output < outputs; ++output) {
    std::ranges::copy(weights.subspan(output * inputs, inputs), row.begin());
    // Crossing adds a weight to an input. All leave room for that, so that all give the same.
    const float step = finest_step(row, kInputLevels, kMaxHalf - kInputLevels, signed_inputs);
    result.weights[output] = step;
    for (int k = 0; k < pairs; ++k) words[k] = pair_of(row[2 * k], row[2 * k + 1], step);
    constexpr int kPart = kBlocksPerSum * kBlockWords;
    for (int first = 0; first < pairs; first += kPart) {
      const int at = output / kPanel * rows + packed_rows(first / kBlockWords);
      pack_part(std::span(words).subspan(first, std::min(kPart, pairs - first)), crossed,
                &result.pairs[at * kPanel + output % kPanel]);
    }
  }
  return result;
}

PackedWeights pack_floats(std::span<const float> weights, int channels, int panel) {
  const int taps = int(weights.size()) / channels;
  PackedWeights result{{}, AlignedVector<float>(taps * round_up(channels, panel))};
  for (int channel = 0; channel < channels; ++channel) {
    float* out = &result.weights[channel / panel * taps * panel + channel % panel];
    for (int tap = 0; tap < taps; ++tap) out[tap * panel] = weights[channel * taps + tap];
  }
  return result;
}

PackedWeights pack_paired_depthwise(std::span<const float> weights, int size, int stride,
                                    int pad_left) {
  const int parities = 2 / stride, pairs = (size + 1) / 2, words = size * parities * pairs;
  const int channels = int(weights.size()) / (size * size), padded = round_up(channels, kPanel);
  PackedWeights result{AlignedVector<std::int32_t>(words * padded), AlignedVector<float>(padded)};
  for (int channel = 0; channel < channels; ++channel) {
    const auto kernel = weights.subspan(channel * size * size, size * size);
    const float step = result.weights[channel] =
        finest_step(kernel, kDepthwiseLevels, kMaxHalf, false);
    for (int index = 0; index < words; ++index) {
      const int row = index / pairs / parities, parity = index / pairs % parities;
      // A window that starts on an odd pixel leaves out the first half of its first word.
      const int first = 2 * (index % pairs) - (parity + pad_left) % 2;
      const auto at = [&](int k) { return k >= 0 && k < size ? kernel[row * size + k] : 0; };
      result.pairs[(channel / kPanel * words + index) * kPanel + channel % kPanel] =
          pair_of(at(first), at(first + 1), step);
    }
  }
  return result;
}

}  // namespace anyview
