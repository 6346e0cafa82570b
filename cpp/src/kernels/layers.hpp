#pragma once

// The layers of a mobile convolutional network, on channels-last tensors.

#include <cstddef>
#include <cstdint>

#include "support/dispatch.hpp"

namespace anyview::kernels {

#if defined(__GNUC__)
constexpr bool kHasLayers = true;
#else
constexpr bool kHasLayers = false;  // They are written with the vectors of GCC and Clang.
#endif

constexpr int kChannelStep = 8;   ///< Channel counts are padded to a multiple of this.
constexpr int kPanel = 16;        ///< Pointwise weights are packed for this many outputs at a time.
constexpr int kPixelBatch = 64;   ///< Pixels that are rounded to integers together.
constexpr int kPairsPerSum = 96;  ///< Pairs of products that are summed in 32 bits.
constexpr int kInputLevels = 8191;  ///< The largest integer that an input is rounded to.

/// Holds the latest `held` rows of a tensor; row y is at position y % held.
struct Rows {
  float* data;
  int height, width, channels, held;
};

enum class LayerKind { stem, pointwise, depthwise, add, upsample, max_pool };

struct LayerTask {
  LayerKind kind;
  int size, stride, pad_top, pad_left;
  float low, high;    ///< The output is clamped to this range.
  float input_bound;  ///< No input is larger in magnitude; infinite if that is not known.
  const float* bias;
  /// stem: [input][row][column][output]; depthwise: [row][column][channel]; pointwise: the value
  /// of one step of each output's integer weights.
  const float* weights;
  /// pointwise: [panel][pair][output], with inputs i and i + channels / 2 in each word.
  const std::int32_t* pairs;
  const float* zeros;     ///< One pixel's worth.
  std::int32_t* scratch;  ///< kPixelBatch pixels' worth.
  Rows input, other, output;
};

/// Computes rows [first, last) of the output. The stem is 3 x 3 with stride 2, on planar input.
template <Isa>
void run_layer(const LayerTask& task, int first, int last);

}  // namespace anyview::kernels
