#pragma once

// Puts a convolution's [output][input][row][column] weights into the order that its kernel reads.

#include <cstdint>
#include <span>

#include "network/aligned.hpp"

namespace anyview {

/// The arrays of a `LayerTask`. Integers are as fine as no possible input overflows a sum.
struct PackedWeights {
  AlignedVector<std::int32_t> pairs;
  AlignedVector<float> weights;
};

PackedWeights pack_pointwise(std::span<const float> weights, int outputs, int padded_inputs,
                             bool signed_inputs, bool crossed);

/// For a layer that multiplies floats, `panel` outputs at a time.
PackedWeights pack_floats(std::span<const float> weights, int channels, int panel);

/// For an input of pixel pairs.
PackedWeights pack_paired_depthwise(std::span<const float> weights, int size, int stride,
                                    int pad_left);

}  // namespace anyview
