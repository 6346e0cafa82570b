#pragma once

#include <cstdint>
#include <span>

#include "network/aligned.hpp"

namespace anyview {

/// Weights as [tap][output], the outputs padded with zeros.
AlignedVector<float> outputs_last(std::span<const float> weights, int outputs, int padded_outputs);

struct IntegerWeights {
  AlignedVector<std::int32_t> pairs;
  AlignedVector<float> steps;
};

/// Rounds [output][input] weights to 16 bits, as finely as no possible input overflows a sum.
IntegerWeights integer_weights(std::span<const float> weights, int outputs, int padded_inputs,
                               bool signed_inputs);

}  // namespace anyview
