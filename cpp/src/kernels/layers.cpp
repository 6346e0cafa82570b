#include "kernels/layers.hpp"

#if defined(__AVX2__)
#include <immintrin.h>
#endif

namespace anyview::kernels {

constexpr Isa kIsa = Isa::ANYVIEW_KERNEL_ISA;

#if defined(__GNUC__)
namespace {

constexpr int kLanes = kIsa == Isa::avx512 ? 16 : kIsa == Isa::avx2 ? 8 : 4;
constexpr int kNarrow = kLanes < kChannelStep ? kLanes : kChannelStep;

// The compiler's own vectors, since Eigen has no multiply-add of 16-bit pairs.
template <class T, int N>
struct Vector {
  typedef T Type __attribute__((vector_size(N * sizeof(T))));
};
template <int N>
using Floats = typename Vector<float, N>::Type;
template <int N>
using Words = typename Vector<std::int32_t, N>::Type;
template <int N>
using Bits = typename Vector<std::uint32_t, N>::Type;

template <class V>
V load(const void* at) {
  V value;
  __builtin_memcpy(&value, at, sizeof value);
  return value;
}

template <class V>
void store(void* at, V value) {
  __builtin_memcpy(at, &value, sizeof value);
}

template <class V>
V larger(V a, V b) {
  return a > b ? a : b;
}

template <class V>
V clamped(V value, float low, float high) {
  value = larger(value, low - V{});
  return value < high - V{} ? value : high - V{};
}

/// The sum of the products of the two 16-bit halves of each word.
template <int N>
Words<N> pair_products(Words<N> a, Words<N> b) {
#if defined(__AVX512BW__)
  if constexpr (N == 16) return Words<N>(_mm512_madd_epi16(__m512i(a), __m512i(b)));
#endif
#if defined(__AVX2__)
  if constexpr (N == 8) return Words<N>(_mm256_madd_epi16(__m256i(a), __m256i(b)));
#endif
  return (a << 16 >> 16) * (b << 16 >> 16) + (a >> 16) * (b >> 16);
}

/// Calls visit<lanes>(channel) across all channels.
template <class Visit>
void across(int channels, Visit visit) {
  int c = 0;
  for (; c + kLanes <= channels; c += kLanes) visit.template operator()<kLanes>(c);
  if constexpr (kNarrow < kLanes) {
    if (c < channels) visit.template operator()<kNarrow>(c);
  }
}

float* row_of(const Rows& rows, int y) {
  return rows.data + std::ptrdiff_t{y % rows.held} * rows.width * rows.channels;
}

int within(int value, int size) { return value < 0 ? 0 : value < size ? value : size - 1; }

float largest_magnitude(const float* values, int count) {
  // Magnitudes are ordered as their bits are, and the integer maximum is one the compiler
  // vectorises.
  std::int32_t top = 0;
  for (int i = 0; i < count; ++i) top = larger(top, load<std::int32_t>(values + i) & 0x7fffffff);
  return larger(load<float>(&top), 1e-20f);
}

void round_to_pairs(const float* values, int pixels, int pairs, float scale, std::int32_t* words) {
  // Adding this leaves the nearest integer in the low bits.
  constexpr float kRounder = 12582912.0f;
  for (int pixel = 0; pixel < pixels; ++pixel, values += 2 * pairs, words += pairs) {
    const auto pack = [&](int i) {
      const auto low = Bits<kNarrow>(load<Floats<kNarrow>>(values + i) * scale + kRounder);
      const auto high = Bits<kNarrow>(load<Floats<kNarrow>>(values + pairs + i) * scale + kRounder);
      store(words + i, (low & 0xffff) | high << 16);
    };
#pragma GCC unroll 4
    for (int i = 0; i + kNarrow < pairs; i += kNarrow) pack(i);
    pack(pairs - kNarrow);
  }
}

/// `Pixels` x (`Count` vectors of `N` outputs from `channel` on), kept in registers.
template <int Pixels, int N, int Count>
[[gnu::always_inline]] inline void multiply_tile(const LayerTask& task, const std::int32_t* words,
                                                 int channel, float unit, float* out) {
  const int pairs = task.input.channels / 2, channels = task.output.channels;
  const std::int32_t* weights = task.pairs + std::ptrdiff_t{channel} * pairs;
  const float* steps = task.weights + channel;
  const float* start = task.bias + channel;
  int start_stride = 0;
  for (int first = 0; first < pairs; first += kPairsPerSum) {
    const bool final = first + kPairsPerSum >= pairs;
    const int last = final ? pairs : first + kPairsPerSum;
    Words<N> sums[Pixels][Count] = {};
#pragma GCC unroll 2
    for (std::ptrdiff_t k = first; k < last; ++k) {
#pragma GCC unroll 8
      for (int p = 0; p < Pixels; ++p) {
        const Words<N> input = words[std::ptrdiff_t{p} * pairs + k] + Words<N>{};
#pragma GCC unroll 4
        for (int v = 0; v < Count; ++v) {
          sums[p][v] += pair_products<N>(input, load<Words<N>>(weights + k * kPanel + v * N));
        }
      }
    }
    const float low = final ? task.low : -__builtin_inff();
    const float high = final ? task.high : __builtin_inff();
#pragma GCC unroll 4
    for (int v = 0; v < Count; ++v) {
      const Floats<N> step = load<Floats<N>>(steps + v * N) * unit;
#pragma GCC unroll 8
      for (int p = 0; p < Pixels; ++p) {
        const Floats<N> sum = __builtin_convertvector(sums[p][v], Floats<N>) * step +
                              load<Floats<N>>(start + p * start_stride + v * N);
        store(out + p * channels + v * N, clamped(sum, low, high));
      }
    }
    start = out;
    start_stride = channels;
  }
}

template <int N, int Count>
void multiply_panel(const LayerTask& shared, int pixels, int channel, float unit, float* out) {
  constexpr int kPixels = Count == 1 ? 8 : 4;
  const LayerTask task = shared;  // A copy, which stores to `out` cannot change.
  const int pairs = task.input.channels / 2, channels = task.output.channels;
  int p = 0;
  for (; p + kPixels <= pixels; p += kPixels) {
    multiply_tile<kPixels, N, Count>(task, task.scratch + p * pairs, channel, unit,
                                     out + p * channels + channel);
  }
  for (; p < pixels; ++p) {
    multiply_tile<1, N, Count>(task, task.scratch + p * pairs, channel, unit,
                               out + p * channels + channel);
  }
}

// 16-bit integers give twice the products per instruction, and are scaled to each batch's range.
void pointwise(const LayerTask& task, int first, int last) {
  const int inputs = task.input.channels, outputs = task.output.channels;
  const float* in = row_of(task.input, first);
  float* out = row_of(task.output, first);
  for (int left = (last - first) * task.output.width; left > 0; left -= kPixelBatch) {
    const int pixels = left < kPixelBatch ? left : kPixelBatch;
    const bool bounded = task.input_bound < __builtin_inff();
    const float unit =
        (bounded ? task.input_bound : largest_magnitude(in, pixels * inputs)) / kInputLevels;
    round_to_pairs(in, pixels, inputs / 2, 1 / unit, task.scratch);
    int c = 0;
    for (; c + kPanel <= outputs; c += kPanel) {
      multiply_panel<kLanes, kPanel / kLanes>(task, pixels, c, unit, out);
    }
    if (c < outputs) multiply_panel<kNarrow, kChannelStep / kNarrow>(task, pixels, c, unit, out);
    in += pixels * inputs;
    out += pixels * outputs;
  }
}

/// The input rows under the kernel, of which `first` to `last` exist, and the row to write.
template <int Size>
struct Window {
  const float* rows[Size];
  int first, last;
  float* out;
};

template <int Size, int Stride, int Pixels>
void depthwise_tile(const LayerTask& task, const Window<Size>& window, int x) {
  constexpr int kColumns = (Pixels - 1) * Stride + Size;
  const std::ptrdiff_t channels = task.output.channels;
  const int first = window.first, last = window.last, left = x * Stride - task.pad_left;
  const bool inside = left >= 0 && left + kColumns <= task.input.width;
  const float* taps[Size][kColumns];
  for (int r = first; r < last; ++r) {
    for (int j = 0; j < kColumns; ++j) {
      const bool exists = inside || (left + j >= 0 && left + j < task.input.width);
      taps[r][j] = exists ? window.rows[r] + (left + j) * channels : task.zeros;
    }
  }
  float* out = window.out + x * channels;
  const float *bias = task.bias, *weights = task.weights, low = task.low, high = task.high;
  across(task.output.channels, [&]<int N>(std::ptrdiff_t c) {
    Floats<N> sums[Pixels];
#pragma GCC unroll 8
    for (int p = 0; p < Pixels; ++p) sums[p] = load<Floats<N>>(bias + c);
#pragma GCC unroll 1
    for (int r = first; r < last; ++r) {
      const float* row_weights = weights + r * Size * channels + c;
#pragma GCC unroll 20
      for (int j = 0; j < kColumns; ++j) {
        const auto value = load<Floats<N>>(taps[r][j] + c);
#pragma GCC unroll 8
        for (int p = 0; p < Pixels; ++p) {
          const int k = j - p * Stride;
          if (k >= 0 && k < Size) sums[p] += value * load<Floats<N>>(row_weights + k * channels);
        }
      }
    }
#pragma GCC unroll 8
    for (int p = 0; p < Pixels; ++p) store(out + p * channels + c, clamped(sums[p], low, high));
  });
}

template <int Size, int Stride>
void depthwise(const LayerTask& task, int y) {
  const int top = y * Stride - task.pad_top, below = task.input.height - top;
  Window<Size> window{{}, top < 0 ? -top : 0, below < Size ? below : Size, row_of(task.output, y)};
  for (int r = window.first; r < window.last; ++r) window.rows[r] = row_of(task.input, top + r);
  int x = 0;
  for (; x + 8 <= task.output.width; x += 8) depthwise_tile<Size, Stride, 8>(task, window, x);
  for (; x + 2 <= task.output.width; x += 2) depthwise_tile<Size, Stride, 2>(task, window, x);
  if (x < task.output.width) depthwise_tile<Size, Stride, 1>(task, window, x);
}

template <int Pixels, int N, int Count>
void stem_tile(const LayerTask& task, int y, int x, int channel) {
  const Rows in = task.input;
  const int channels = task.output.channels;
  const int top = 2 * y - task.pad_top, left = 2 * x - task.pad_left;
  Floats<N> sums[Pixels][Count];
  for (auto& pixel : sums) {
    for (int v = 0; v < Count; ++v) pixel[v] = load<Floats<N>>(task.bias + channel + v * N);
  }
  for (int plane = 0; plane < in.channels; ++plane) {
    for (int r = top < 0 ? -top : 0; r < 3 && top + r < in.height; ++r) {
      const float* row = in.data + (plane * in.height + top + r) * in.width;
      const float* weights = task.weights + (plane * 3 + r) * 3 * channels + channel;
#pragma GCC unroll 3
      for (int tap = 0; tap < 3; ++tap, weights += channels) {
        const std::ptrdiff_t k = left + tap;
        if (Pixels == 1 && (k < 0 || k >= in.width)) continue;
#pragma GCC unroll 4
        for (int p = 0; p < Pixels; ++p) {
#pragma GCC unroll 4
          for (int v = 0; v < Count; ++v) {
            sums[p][v] += load<Floats<N>>(weights + v * N) * row[k + 2 * p];
          }
        }
      }
    }
  }
  float* out = row_of(task.output, y) + x * channels + channel;
  const float low = task.low, high = task.high;
#pragma GCC unroll 4
  for (int p = 0; p < Pixels; ++p) {
#pragma GCC unroll 4
    for (int v = 0; v < Count; ++v)
      store(out + p * channels + v * N, clamped(sums[p][v], low, high));
  }
}

template <int Pixels>
void stem_pixels(const LayerTask& task, int y, int x) {
  const int channels = task.output.channels;
  int c = 0;
  for (; c + 3 * kNarrow <= channels; c += 3 * kNarrow)
    stem_tile<Pixels, kNarrow, 3>(task, y, x, c);
  for (; c < channels; c += kNarrow) stem_tile<Pixels, kNarrow, 1>(task, y, x, c);
}

void stem(const LayerTask& task, int y) {
  for (int x = 0; x < task.output.width;) {
    const int left = 2 * x - task.pad_left;
    const bool inside = left >= 0 && left + 9 <= task.input.width && x + 4 <= task.output.width;
    inside ? stem_pixels<4>(task, y, x) : stem_pixels<1>(task, y, x);
    x += inside ? 4 : 1;
  }
}

void add(const LayerTask& task, int y) {
  const float *a = row_of(task.input, y), *b = row_of(task.other, y);
  const float low = task.low, high = task.high;
  float* out = row_of(task.output, y);
  across(task.output.width * task.output.channels, [&]<int N>(int i) {
    store(out + i, clamped(load<Floats<N>>(a + i) + load<Floats<N>>(b + i), low, high));
  });
}

// Doubles the size bilinearly, with pixel centres at halves.
void upsample(const LayerTask& task, int y) {
  const Rows& in = task.input;
  const int channels = in.channels;
  const float* near = row_of(in, y / 2);
  const float* far = row_of(in, within(y / 2 + (y % 2 ? 1 : -1), in.height));
  float* out = row_of(task.output, y);
  for (int x = 0; x < task.output.width; ++x, out += channels) {
    const int own = x / 2 * channels, next = within(x / 2 + (x % 2 ? 1 : -1), in.width) * channels;
    across(channels, [&]<int N>(int c) {
      const auto at = [c](const float* pixel) { return load<Floats<N>>(pixel + c); };
      store(out + c, at(near + own) * 0.5625f + (at(near + next) + at(far + own)) * 0.1875f +
                         at(far + next) * 0.0625f);
    });
  }
}

void max_pool(const LayerTask& task, int y) {
  const int channels = task.input.channels;
  const float *upper = row_of(task.input, 2 * y), *lower = row_of(task.input, 2 * y + 1);
  float* out = row_of(task.output, y);
  for (int x = 0; x < task.output.width; ++x) {
    across(channels, [&]<int N>(int c) {
      const auto column = [&](int i) {
        return larger(load<Floats<N>>(upper + i), load<Floats<N>>(lower + i));
      };
      const int i = 2 * x * channels + c;
      store(out + x * channels + c, larger(column(i), column(i + channels)));
    });
  }
}

}  // namespace

template <>
void run_layer<kIsa>(const LayerTask& task, int first, int last) {
  void (*compute_row)(const LayerTask&, int) = nullptr;
  switch (task.kind) {
    case LayerKind::pointwise:
      return pointwise(task, first, last);
    case LayerKind::depthwise:
      compute_row = task.size == 3 ? (task.stride == 1 ? &depthwise<3, 1> : &depthwise<3, 2>)
                                   : (task.stride == 1 ? &depthwise<5, 1> : &depthwise<5, 2>);
      break;
    case LayerKind::stem:
      compute_row = stem;
      break;
    case LayerKind::add:
      compute_row = add;
      break;
    case LayerKind::upsample:
      compute_row = upsample;
      break;
    case LayerKind::max_pool:
      compute_row = max_pool;
      break;
  }
  for (int y = first; y < last; ++y) compute_row(task, y);
}
#else
template <>
void run_layer<kIsa>(const LayerTask&, int, int) {}
#endif

}  // namespace anyview::kernels
