#include "network/packing.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "kernels/layers.hpp"

namespace anyview {

using namespace kernels;

AlignedVector<float> outputs_last(std::span<const float> weights, int outputs, int padded_outputs) {
  const int taps = int(weights.size()) / outputs;
  AlignedVector<float> result(taps * padded_outputs);
  for (int output = 0; output < outputs; ++output) {
    for (int tap = 0; tap < taps; ++tap) {
      result[tap * padded_outputs + output] = weights[output * taps + tap];
    }
  }
  return result;
}

namespace {

float finest_step(std::span<const float> row, bool signed_inputs) {
  // Rounding adds at most a half to each of a sum's weights.
  constexpr int kBudget =
      std::numeric_limits<std::int32_t>::max() / kInputLevels - 2 * kPairsPerSum;
  const int pairs = int(row.size()) / 2;
  float step = 1e-30f;
  for (int first = 0; first < pairs; first += kPairsPerSum) {
    float positive = 0, negative = 0;
    for (int k = first; k < std::min(first + kPairsPerSum, pairs); ++k) {
      for (const float weight : {row[k], row[k + pairs]}) {
        (weight > 0 ? positive : negative) += std::abs(weight);
        step = std::max(step, std::abs(weight) / std::numeric_limits<std::int16_t>::max());
      }
    }
    const float reach = signed_inputs ? positive + negative : std::max(positive, negative);
    step = std::max(step, reach / kBudget);
  }
  return step;
}

}  // namespace

IntegerWeights integer_weights(std::span<const float> weights, int outputs, int padded_inputs,
                               bool signed_inputs) {
  const int inputs = int(weights.size()) / outputs, pairs = padded_inputs / 2;
  const int panels = (outputs + kPanel - 1) / kPanel;
  IntegerWeights result{AlignedVector<std::int32_t>(panels * pairs * kPanel),
                        AlignedVector<float>(panels * kPanel)};
  AlignedVector<float> row(padded_inputs);
  for (int output = 0; output < outputs; ++output) {
    std::ranges::copy(weights.subspan(output * inputs, inputs), row.begin());
    const float step = result.steps[output] = finest_step(row, signed_inputs);
    const auto bits = [&](int k) { return std::uint32_t(std::lround(row[k] / step)) & 0xffff; };
    for (int k = 0; k < pairs; ++k) {
      result.pairs[(output / kPanel * pairs + k) * kPanel + output % kPanel] =
          std::int32_t(bits(k) | bits(k + pairs) << 16);
    }
  }
  return result;
}

}  // namespace anyview
