#pragma once

// For layers.cpp only: the layers in which every output depends on every input channel.
//
// Multipliers are scarcer than adders, so a layer may be *crossed* (Winograd, 1968). For inputs x,
// y and their weights u, v, the one product (x + v)(y + u) is xu + yv and an *excess* of xy + uv.
// One term of that belongs to the pixel and the other to the output, so both are cheap to take off.
// In integers this is exact. Of every three blocks, the first is crossed with the second.

#include "kernels/layer_vectors.hpp"

namespace anyview::kernels {
namespace {

/// At most kPixelBatch pixels in blocks, and the value of one step of their integers.
struct Batch {
  const float* words;
  std::ptrdiff_t block_stride;
  int pixels, blocks;
  float unit;
};

/// For each part of the sum and each pixel, negated.
using Excess = std::uint32_t[kMaxChannels / kChannelStep / kBlocksPerSum + 1][kPixelBatch];

template <bool Vnni>
void find_excess(const Batch& in, Excess& excess) {
  for (int first = 0; first < in.blocks; first += kBlocksPerSum) {
    const int last = smaller(first + kBlocksPerSum, in.blocks);
    std::uint32_t words[kPixelBatch * kBlockWords];
    for (int i = 0; i < in.pixels * kBlockWords; i += kLanes) {
      PairSums<kLanes> sums{};
      for (int block = first; block + 3 <= last; block += 3) {
        const float* x = in.words + block * in.block_stride + i;
        sums = add_products<Vnni, kLanes>(sums, load<Words<kLanes>>(x),
                                          load<Words<kLanes>>(x + in.block_stride));
      }
      store(words + i, whole<kLanes>(sums));
    }
    for (int p = 0; p < in.pixels; ++p) {
      const std::uint32_t* own = words + kBlockWords * p;
      excess[first / kBlocksPerSum][p] = -(own[0] + own[1] + own[2] + own[3]);
    }
  }
}

/// `Pixels` x (`Count` vectors of `N` outputs from `channel` on), kept in registers.
template <bool Vnni, int Pixels, int N, int Count>
void multiply_tile(const LayerTask& task, const Batch& in, const std::uint32_t* excess, int pixel,
                   int channel, float* out) {
  const std::ptrdiff_t channels = task.output.channels, panel = packed_rows(in.blocks) * kPanel;
  const float* words = in.words + pixel * kBlockWords;
  const std::int32_t* weights = task.pairs + channel / kPanel * panel + channel % kPanel;
  // Each tile fetches its share of the next outputs' weights, which a decoder may have pushed out.
  constexpr int kShare = (Count * N + kPanel - 1) / kPanel;
  auto coming = std::uintptr_t(weights) + (kPixelBatch + pixel) * kShare * (panel / kPanel);
  const auto fetch = [&](int rows) {
    for (int byte = 0; byte < rows * Pixels * kShare; byte += 64) {
      __builtin_prefetch(reinterpret_cast<const void*>(coming + byte), 0, 2);
    }
    coming += rows * Pixels * kShare;
  };
  const auto each = [](auto visit) {
    ANYVIEW_UNROLL for (int i = 0; i < Pixels * Count; ++i) visit(i / Count, i % Count);
  };
  const auto input = [](const float* word, int p) {
    return load<std::int32_t>(word + p * kBlockWords) + Words<N>{};
  };
  const auto weight = [&](int v, int row) {
    return load<Words<N>>(weights + v * N / kPanel * panel + v * N % kPanel + row * kPanel);
  };
  Floats<N> results[Pixels][Count], earlier[Pixels][Count];
  // A long sum is taken in parts, none of which can overflow.
  for (int first = 0;; first += kBlocksPerSum) {
    PairSums<N> sums[Pixels][Count];
    const auto add = [&](int p, int v, Words<N> a, Words<N> b) {
      sums[p][v] = add_products<Vnni, N>(sums[p][v], a, b);
    };
    int left = smaller(kBlocksPerSum, in.blocks - first);
    if (task.crossed) {
      const std::uint32_t* own = excess + first / kBlocksPerSum * kPixelBatch + pixel;
      each([&](int p, int v) { sums[p][v] = sums_from<N>(Bits<N>(weight(v, 0)) + own[p]); });
      weights += kPanel;
      for (; left >= 3; left -= 3, words += 3 * in.block_stride) {
        const float *y = words + in.block_stride, *z = y + in.block_stride;
        fetch(3 * kBlockWords);
#pragma GCC unroll 1
        for (int k = 0; k < kBlockWords; ++k, weights += 3 * kPanel) {
          ANYVIEW_UNROLL for (int p = 0; p < Pixels; ++p) {
            ANYVIEW_UNROLL for (int v = 0; v < Count; ++v) {
              add(p, v, add_halves<N>(input(words + k, p), weight(v, 1)),
                  add_halves<N>(input(y + k, p), weight(v, 0)));
            }
            ANYVIEW_UNROLL for (int v = 0; v < Count; ++v) add(p, v, input(z + k, p), weight(v, 2));
          }
        }
      }
    } else {
      each([&](int p, int v) { sums[p][v] = PairSums<N>{}; });
      weights += kPanel;
    }
    for (; left > 0; --left, words += in.block_stride) {
      ANYVIEW_UNROLL for (int k = 0; k < kBlockWords; ++k) {
        each([&](int p, int v) { add(p, v, input(words + k, p), weight(v, k)); });
      }
      fetch(kBlockWords), weights += kBlockWords * kPanel;
    }
    each([&](int p, int v) { results[p][v] = total<N>(sums[p][v]); });
    if (first > 0) each([&](int p, int v) { results[p][v] += earlier[p][v]; });
    if (first + kBlocksPerSum >= in.blocks) break;
    each([&](int p, int v) { earlier[p][v] = results[p][v]; });
    asm("" : : "r"(earlier) : "memory");  // The registers are for the sums.
  }
  each([&](int p, int v) {
    const Floats<N> step = load<Floats<N>>(task.weights + channel + v * N) * in.unit;
    results[p][v] = results[p][v] * step + load<Floats<N>>(task.bias + channel + v * N);
  });
  // Channels come in eights, so the last vector of 16 may be half wanted.
  const bool overhangs = N > kChannelStep && channel + Count * N > channels;
  const auto write = [&](int v, auto values) {
    overhangs&& v == Count - 1 ? void(__builtin_memcpy(out + v * N, &values, sizeof values / 2))
                               : store(out + v * N, values);
    if (v == Count - 1) advance(out, channels);
  };
  out += words_of(pixel * channels, task.output.format) + channel;
  if (task.output.format == Format::floats) {
    each([&](int p, int v) { write(v, clamped(results[p][v], task.low, task.high)); });
  } else if constexpr (Pixels > 1) {
    each([&](int p, int v) {
      if (p % 2) write(v, paired<N>(results[p - 1][v], results[p][v]));
    });
  }
}

template <bool Vnni, int Count>
[[gnu::flatten, gnu::noinline]] void multiply_panels(const LayerTask& shared, Batch in,
                                                     const std::uint32_t* excess, int channel,
                                                     float* out) {
  const LayerTask task = shared;  // A copy, which stores to `out` cannot change.
  int p = 0;
  const auto tiles = [&]<int Pixels> {
    for (; p + Pixels <= in.pixels; p += Pixels) {
      multiply_tile<Vnni, Pixels, kLanes, Count>(task, in, excess, p, channel, out);
    }
  };
  tiles.template operator()<kIsa == Isa::avx512 || Count == 1 ? 8 : 4>();
  tiles.template operator()<2>();
  tiles.template operator()<1>();
}

template <bool Vnni>
void multiply(const LayerTask& task, const Batch& in, float* out) {
  Excess excess;
  if (task.crossed) find_excess<Vnni>(in, excess);
  const int outputs = task.output.channels;
  const auto* first = reinterpret_cast<const std::uint32_t*>(&excess);
  int c = 0;
  for (; c + kLanes < outputs; c += 2 * kLanes) multiply_panels<Vnni, 2>(task, in, first, c, out);
  if (c < outputs) multiply_panels<Vnni, 1>(task, in, first, c, out);
}

void pointwise_on_one_pixel(const LayerTask& task) {
  const int channels = task.output.channels;
  float* __restrict out = task.output.data;
  __builtin_memcpy(out, task.bias, sizeof(float) * channels);
  for (int k = 0; k < task.input.used; ++k) {
    const float value = task.input.data[k], *weights = task.weights + k * channels;
    if (value == 0) continue;  // Most are, and their weights then stay out of the caches.
    for (int c = 0; c < channels; ++c) out[c] += value * weights[c];
  }
  across(channels, [&]<int N>(int c) {
    store(out + c, clamped(load<Floats<N>>(out + c), task.low, task.high));
  });
}

float largest_magnitude(const float* values, int count) {
  // Magnitudes are ordered as their bits are, and the integer maximum is one the compiler
  // vectorises. Four running ones hide its latency.
  const auto bits = [&]<class V>(int i) { return load<V>(values + i) & 0x7fffffff; };
  Words<kLanes> tops[4] = {};
  int i = 0;
  for (; i + 4 * kLanes <= count; i += 4 * kLanes) {
    ANYVIEW_UNROLL for (int k = 0; k < 4; ++k) {
      tops[k] = larger(tops[k], bits.template operator()<Words<kLanes>>(i + k * kLanes));
    }
  }
  std::int32_t top = 0, lanes[kLanes];
  store(lanes, larger(larger(tops[0], tops[1]), larger(tops[2], tops[3])));
#pragma GCC unroll 1
  for (int k = 0; k < kLanes; ++k) top = larger(top, lanes[k]);
  for (; i < count; ++i) top = larger(top, bits.template operator()<std::int32_t>(i));
  return larger(load<float>(&top), 1e-20f);
}

Batch rounded(const float* in, int pixels, int channels, float* scratch) {
  const Batch batch{scratch, pixels * kBlockWords, pixels, channels / kChannelStep,
                    largest_magnitude(in, pixels * channels) / kInputLevels};
  const float scale = 1 / batch.unit;
  across(channels, [&]<int N>(int c) {
    const auto at = [&](int p) { return load<Floats<N>>(in + p * channels + c) * scale; };
    float* out = scratch + word_in_blocks(c, batch.block_stride);
    int p = 0;
    for (; p + 2 <= pixels; p += 2, out += 2 * kBlockWords) {
      store_blocks<N, false, 2>(out, batch.block_stride, at(p), at(p + 1));
    }
    if (p < pixels) store_blocks<N, false, 1>(out, batch.block_stride, at(p), at(p));
  });
  return batch;
}

template <bool Vnni>
void pointwise(const LayerTask& task, int first, int last) {
  if (task.output.height * task.output.width == 1) return pointwise_on_one_pixel(task);
  const Rows& in = task.input;
  const float* row = row_of(in, first);
  float* out = row_of(task.output, first);
  for (int p = 0, count = (last - first) * in.width; p < count; p += kPixelBatch) {
    const int pixels = smaller(count - p, kPixelBatch);
    const Batch batch =
        in.format == Format::floats
            ? rounded(row + p * in.channels, pixels, in.channels, task.scratch)
            : Batch{row + p * kBlockWords, block_stride(in), pixels, in.channels / kChannelStep, 1};
    multiply<Vnni>(task, batch, out + words_of(p * task.output.channels, task.output.format));
  }
}

/// Rounds the rows under the kernel into lines with their padding, and takes each tap from there
/// as a channel. With a stride of 2, a tap's values for successive outputs lie one word apart.
template <bool Vnni>
void stem(const LayerTask& task, int y) {
  const Rows& in = task.input;
  const int width = task.output.width, top = 2 * y - task.pad_top, size = task.size;
  const int first_row = larger(top, 0), rows = smaller(top + size, in.height) - first_row;
  const auto rows_of = [&](int plane) {
    return in.data + (std::ptrdiff_t{plane} * in.height + first_row) * in.width;
  };
  float largest = 0;
  for (int plane = 0; plane < in.used; ++plane) {
    largest = larger(largest, largest_magnitude(rows_of(plane), rows * in.width));
  }
  const int blocks = stem_blocks(size), line = stem_line(size, width);
  const float unit = largest / kInputLevels, scale = 1 / unit;
  auto* lines = reinterpret_cast<char*>(task.scratch + blocks * kBlockWords * kPixelBatch);
  __builtin_memset(lines, 0, sizeof(float) * line * size * in.used);
  for (int plane = 0; plane < in.used; ++plane) {
    for (int r = 0; r < rows; ++r) {
      const float* __restrict values = rows_of(plane) + r * in.width;
      char* out = lines + 4 * line * (size * plane + first_row - top + r) + 2 * task.pad_left;
      for (int x = 0, count = in.width; x < count; ++x) {
        store(out + 2 * x, std::uint16_t(__builtin_bit_cast(int, values[x] * scale + kRounder)));
      }
    }
  }
  const char* taps[stem_blocks(5) * kChannelStep];
  for (const char*& tap : taps) tap = lines;  // The channels of the padding have no weight.
  for (int row = 0; row < size * in.used; ++row) {
    for (int k = 0; k < size; ++k) taps[size * row + k] += 4 * line * row + 2 * k;
  }
  for (int left = 0; left < width; left += kPixelBatch) {
    const Batch batch{task.scratch, kPixelBatch * kBlockWords, smaller(width - left, kPixelBatch),
                      blocks, unit};
    for (int block = 0; block < blocks; ++block) {
      const char* own[kChannelStep];
      for (int k = 0; k < kChannelStep; ++k) own[k] = taps[block * kChannelStep + k] + 4 * left;
      float* out = task.scratch + block * batch.block_stride;
#ifndef __clang__
#pragma GCC ivdep
#endif
      for (std::ptrdiff_t x = 0; x < batch.pixels; ++x) {
        ANYVIEW_UNROLL for (int k = 0; k < kBlockWords; ++k) {
          const auto tap = [&](int half) { return load<std::uint32_t>(own[2 * k + half] + 4 * x); };
          store(out + kBlockWords * x + k, (tap(0) & 0xffff) | tap(1) << 16);
        }
      }
    }
    multiply<Vnni>(task, batch, row_of(task.output, y) + left * task.output.channels);
  }
}

}  // namespace
}  // namespace anyview::kernels
