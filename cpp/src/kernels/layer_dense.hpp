#pragma once

// For layers.cpp only: the layers in which every output depends on every input channel.

#include "kernels/layer_vectors.hpp"

namespace anyview::kernels {
namespace {

/// Pixels as pairs of 16-bit integers, and the value of one step of those.
struct Batch {
  const float* words;
  std::ptrdiff_t pixel_stride, pair_stride;
  int pixels, pairs;
  float unit;
};

float largest_magnitude(const float* values, int count) {
  // Magnitudes are ordered as their bits are, and the integer maximum is one the compiler
  // vectorises.
  std::int32_t top = 0;
  for (int i = 0; i < count; ++i) top = larger(top, load<std::int32_t>(values + i) & 0x7fffffff);
  return larger(load<float>(&top), 1e-20f);
}

void round_values(const float* values, int count, float scale, void* integers) {
  auto* out = static_cast<char*>(integers);
  if (count < kLanes) {
    for (int i = 0; i < count; ++i) {
      const float rounded = values[i] * scale + kRounder;
      store(out + 2 * i, std::uint16_t(load<std::uint32_t>(&rounded)));
    }
    return;
  }
  const auto round = [&](int i) {
    store_rounded<kLanes>(out + 2 * i, load<Floats<kLanes>>(values + i) * scale);
  };
#pragma GCC unroll 4
  for (int i = 0; i < count - kLanes; i += kLanes) round(i);
  round(count - kLanes);
}

/// `Pixels` x (`Count` vectors of `N` outputs from `channel` on), kept in registers.
template <bool Vnni, int Pixels, int N, int Count>
void multiply_tile(const LayerTask& task, const Batch& in, int pixel, int channel, float* out) {
  const std::ptrdiff_t channels = task.output.channels, panel = in.pairs * kPanel;
  const float* words = in.words + pixel * in.pixel_stride;
  const std::int32_t* weights = task.pairs + channel / kPanel * panel + channel % kPanel;
  // Each tile fetches its share of the next outputs' weights, which a decoder may have pushed out.
  constexpr int kShare = (Count * N + kPanel - 1) / kPanel;
  auto coming = std::uintptr_t(weights) + (kPixelBatch + pixel) * kShare * in.pairs;
  PairSums<N> sums[Pixels][Count];
  Floats<N> earlier[Pixels][Count];
  const auto each = [](auto visit) {
    ANYVIEW_UNROLL for (int i = 0; i < Pixels * Count; ++i) visit(i / Count, i % Count);
  };
  const auto sum_up = [&](int pairs) {
    each([&](int p, int v) { sums[p][v] = PairSums<N>{}; });
    const std::int32_t* end = weights + pairs * kPanel;
    do {
      each([&](int p, int v) {
        const Words<N> input = load<std::int32_t>(words + p * in.pixel_stride) + Words<N>{};
        const auto weight = load<Words<N>>(weights + v * N / kPanel * panel + v * N % kPanel);
        sums[p][v] = add_products<Vnni, N>(sums[p][v], input, weight);
      });
      __builtin_prefetch(reinterpret_cast<const void*>(coming), 0, 2);
      coming += Pixels * kShare;
      words += in.pair_stride;
    } while ((weights += kPanel) != end);
  };
  // A long sum is taken in parts, none of which can overflow.
  const bool is_long = in.pairs > kPairsPerSum;
  if (is_long) each([&](int p, int v) { earlier[p][v] = Floats<N>{}; });
  int left = in.pairs;
  for (; left > kPairsPerSum; left -= kPairsPerSum) {
    sum_up(kPairsPerSum);
    each([&](int p, int v) { earlier[p][v] += total<N>(sums[p][v]); });
    asm("" : : "r"(earlier) : "memory");  // The registers are for the sums.
  }
  sum_up(left);
  Floats<N> results[Pixels][Count];
  each([&](int p, int v) { results[p][v] = total<N>(sums[p][v]); });
  if (is_long) each([&](int p, int v) { results[p][v] += earlier[p][v]; });
  each([&](int p, int v) {
    const Floats<N> step = load<Floats<N>>(task.weights + channel + v * N) * in.unit;
    results[p][v] = results[p][v] * step + load<Floats<N>>(task.bias + channel + v * N);
  });
  out += words_of(pixel * channels, task.output.format) + channel;
  const auto write = [&](int row, int v, auto values) {
    float* at = out + row * channels + v * N;
    // Channels come in eights, so the last vector of 16 may be half wanted.
    const bool overhangs = N > kChannelStep && v == Count - 1 && channel + Count * N > channels;
    overhangs ? void(__builtin_memcpy(at, &values, sizeof values / 2)) : store(at, values);
  };
  if (task.output.format == Format::floats) {
    each([&](int p, int v) { write(p, v, clamped(results[p][v], task.low, task.high)); });
  } else if constexpr (Pixels > 1) {
    each([&](int p, int v) {
      if (p % 2) write(p / 2, v, paired<N>(results[p - 1][v], results[p][v]));
    });
  }
}

template <bool Vnni, int N, int Count>
[[gnu::flatten, gnu::noinline]] void multiply_panels(const LayerTask& shared, Batch in, int channel,
                                                     float* out) {
  constexpr int kPixels = kIsa == Isa::avx512 || Count == 1 ? 8 : 4;
  const LayerTask task = shared;  // A copy, which stores to `out` cannot change.
  int p = 0;
  for (; p + kPixels <= in.pixels; p += kPixels) {
    multiply_tile<Vnni, kPixels, N, Count>(task, in, p, channel, out);
  }
  for (; p + 2 <= in.pixels; p += 2) multiply_tile<Vnni, 2, N, Count>(task, in, p, channel, out);
  if (p < in.pixels) multiply_tile<Vnni, 1, N, Count>(task, in, p, channel, out);
}

template <bool Vnni>
void multiply(const LayerTask& task, const Batch& in, float* out) {
  const int outputs = task.output.channels;
  int c = 0;
  for (; c + kLanes < outputs; c += 2 * kLanes) multiply_panels<Vnni, kLanes, 2>(task, in, c, out);
  if (c < outputs) multiply_panels<Vnni, kLanes, 1>(task, in, c, out);
}

void pointwise_on_one_pixel(const LayerTask& task) {
  const int channels = task.output.channels;
  float* __restrict out = task.output.data;
  __builtin_memcpy(out, task.bias, sizeof(float) * channels);
  for (int k = 0; k < task.input.used; ++k) {
    const float value = task.input.data[k], *weights = task.weights + k * channels;
    for (int c = 0; c < channels; ++c) out[c] += value * weights[c];
  }
  across(channels, [&]<int N>(int c) {
    store(out + c, clamped(load<Floats<N>>(out + c), task.low, task.high));
  });
}

template <bool Vnni>
void pointwise(const LayerTask& task, int first, int last) {
  if (task.output.height * task.output.width == 1) return pointwise_on_one_pixel(task);
  const int inputs = task.input.channels;
  const float* in = row_of(task.input, first);
  float* out = row_of(task.output, first);
  for (int left = (last - first) * task.output.width; left > 0; left -= kPixelBatch) {
    const int pixels = left < kPixelBatch ? left : kPixelBatch;
    Batch batch{in, inputs / 2, 1, pixels, inputs / 2, 1};
    if (task.input.format == Format::floats) {
      batch.words = task.scratch;
      batch.unit = largest_magnitude(in, pixels * inputs) / kInputLevels;
      round_values(in, pixels * inputs, 1 / batch.unit, task.scratch);
    }
    multiply<Vnni>(task, batch, out);
    in += words_of(pixels * inputs, task.input.format);
    out += words_of(pixels * task.output.channels, task.output.format);
  }
}

/// With a stride of 2, word x of a rounded row holds the first two taps of output x. Each further
/// copy of the row, two columns on, holds the next two.
template <bool Vnni>
void stem(const LayerTask& task, int y) {
  const Rows& in = task.input;
  const int width = task.output.width, top = 2 * y - task.pad_top;
  const int size = task.size, copies = (size + 1) / 2, first_row = larger(top, 0);
  const int rows = (top + size < in.height ? top + size : in.height) - first_row;
  const auto rows_of = [&](int plane) {
    return in.data + (std::ptrdiff_t{plane} * in.height + first_row) * in.width;
  };
  float largest = 0;
  for (int plane = 0; plane < in.used; ++plane) {
    largest = larger(largest, largest_magnitude(rows_of(plane), rows * in.width));
  }
  const Batch batch{task.scratch, 1, width, width, stem_pairs(size), largest / kInputLevels};
  __builtin_memset(task.scratch, 0, sizeof(float) * batch.pairs * width);
  for (int copy = 0; copy < copies; ++copy) {
    const int shift = 2 * copy - task.pad_left, first = larger(-shift, 0);
    const int last = in.width - shift < 2 * width ? in.width - shift : 2 * width;
    for (int plane = 0; plane < in.used && first < last; ++plane) {
      for (int r = 0; r < rows; ++r) {
        float* words =
            task.scratch + (copies * (size * plane + first_row - top + r) + copy) * width;
        round_values(rows_of(plane) + r * in.width + first + shift, last - first, 1 / batch.unit,
                     reinterpret_cast<char*>(words) + 2 * first);
      }
    }
  }
  multiply<Vnni>(task, batch, row_of(task.output, y));
}

}  // namespace
}  // namespace anyview::kernels
