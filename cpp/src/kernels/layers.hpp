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
constexpr int kInputLevels = 8191;       ///< The largest integer that an input is rounded to.
constexpr int kDepthwiseLevels = 32767;  ///< The same for a depthwise layer, whose sums are short.

/// How a tensor is stored. 16-bit integers take half the memory, and one instruction multiplies
/// twice as many of them, in pairs whose products it adds.
enum class Format {
  floats,
  channel_pairs,  ///< Each word holds two neighbouring channels; from depthwise to pointwise.
  pixel_pairs,    ///< Each word holds one channel of two neighbouring pixels; into depthwise.
};

/// Holds the latest `held` rows of a tensor; row y is at position y % held.
struct Rows {
  float* data;
  int height, width, channels, held;
  Format format = Format::floats;
};

enum class LayerKind { stem, pointwise, depthwise, add, upsample, max_pool };

/// Weights, bias and range are in the units of the input and output as they are stored.
struct LayerTask {
  LayerKind kind;
  int size, stride, pad_top, pad_left;
  float low, high;  ///< The output is clamped to this range.
  const float* bias;
  /// The value of one step of each output's `pairs`. A depthwise layer on floats has no pairs, and
  /// here its weights as [row][column][channel].
  const float* weights;
  /// stem and pointwise: [panel][pair][output]; depthwise: [row][parity of x][pair][channel].
  const std::int32_t* pairs;
  float* scratch;  ///< For the input of a stem or pointwise layer, once it is rounded.
  bool vnni;       ///< Whether to use the instruction that `has_vnni` looks for.
  Rows input, other, output;
};

/// Computes rows [first, last) of the output, at most kPixelBatch of them.
/// The stem is 3 x 3 with stride 2, on planar input.
template <Isa>
void run_layer(const LayerTask& task, int first, int last);

}  // namespace anyview::kernels
