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

constexpr int kMaxChannels = 4096;
constexpr int kChannelStep = 8;  ///< Channel counts are padded to a multiple of this.
constexpr int kPanel = 16;       ///< Pointwise weights are packed for this many outputs at a time.
constexpr int kPixelBatch = 64;  ///< Pixels that are rounded to integers together.
constexpr int kBlockWords = kChannelStep / 2;
constexpr int kBlocksPerSum = 24;        ///< Their products are summed in 32 bits.
constexpr int kInputLevels = 8191;       ///< The largest integer that an input is rounded to.
constexpr int kDepthwiseLevels = 32767;  ///< The same for a depthwise layer, whose sums are short.

/// Adding this leaves the nearest integer in the low bits.
constexpr float kRounder = 12582912.0f;

/// How a tensor is stored. 16-bit integers take half the memory, and one instruction multiplies
/// twice as many of them, in pairs whose products it adds. 8-bit integers would move the joints by
/// a centimetre or more, as benchmarks/pose_quantisation.py shows.
enum class Format {
  floats,
  blocks,       ///< A pixel has a block of words for every eight channels: [block][pixel][word].
  pixel_pairs,  ///< Each word holds one channel of two neighbouring pixels; into depthwise.
};

/// Holds the latest `held` rows of a tensor; row y is at position y % held.
struct Rows {
  float* data;
  int height, width, channels, held;
  Format format = Format::floats;
  int used = 0;  ///< The channels that are not padding.
};

/// Weights files hold these as numbers. Those up to `upsample` clamp their output.
enum class LayerKind {
  stem,  ///< A convolution with a stride of 2, on the three planes of a picture.
  pointwise,
  depthwise,
  add,
  upsample,
  max_pool,
  prelu,  ///< Its slopes take the place of the bias.
  widen,  ///< Appends channels of zeros.
  depth_to_space,
  mean,
  flatten,  ///< Makes one pixel of all.
  logistic,
};

static constexpr int stem_blocks(int size) { return 3 * size * size / kChannelStep + 1; }

/// The words of one row of the picture with its padding, for so many outputs.
static constexpr int stem_line(int size, int width) {
  return (width + size) / kPanel * kPanel + kPanel;
}

/// Each part of a sum has a row for its weights' excess (see layer_dense.hpp), and one for each
/// pair.
static constexpr int packed_rows(int blocks) {
  return blocks * kBlockWords + (blocks + kBlocksPerSum - 1) / kBlocksPerSum;
}

/// Weights, bias and range are in the units of the input and output as they are stored.
struct LayerTask {
  LayerKind kind;
  int size, stride, pad_top, pad_left;
  float low, high;  ///< The output is clamped to this range.
  const float* bias;
  /// The value of one step of each output's `pairs`. A depthwise layer on floats and a pointwise
  /// one on a single pixel have no pairs, and here their weights with the outputs last.
  const float* weights;
  /// stem and pointwise: [panel][packed row][output]; depthwise: [panel][row][parity of
  /// x][pair][channel].
  const std::int32_t* pairs;
  float* scratch;  ///< For the input of a stem or pointwise layer, once it is rounded.
  bool crossed;    ///< Whether a pointwise layer's `pairs` are packed for that.
  bool vnni;       ///< Whether to use the instruction that `has_vnni` looks for.
  Rows input, other, output;
};

/// Computes rows [first, last) of the output, at most kPixelBatch of them.
template <Isa>
void run_layer(const LayerTask& task, int first, int last);

}  // namespace anyview::kernels
