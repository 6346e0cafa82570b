#pragma once

// For layers.cpp only: the convolution of each channel with a kernel of its own.

#include <type_traits>

#include "kernels/layer_vectors.hpp"

namespace anyview::kernels {
namespace {

/// A column of the input is one pixel of floats, or with `Paired` two pixels of integers.
template <bool Vnni, bool Paired, int Size, int Stride>
struct Depthwise {
  static constexpr int kTaps = Paired ? (Size + 1) / 2 : Size;
  /// Even and odd outputs meet the pairs differently, so each has weights of its own.
  static constexpr int kParities = Paired && Stride == 1 ? 2 : 1;

  /// The first column under output p, counted from that of an even output.
  static constexpr int column_of(int p) {
    return !Paired ? p * Stride : Stride == 2 ? p : (p + Size / 2 % 2) / 2;
  }

  /// The input rows under the kernel, of which `first` to `last` exist, and the row to write.
  struct Window {
    const float* rows[Size];
    int first, last;
    float* out;
  };

  template <int Pixels, int N>
  static void tile(const LayerTask& task, const Window& window, int x, std::ptrdiff_t c) {
    using Value = std::conditional_t<Paired, Words<N>, Floats<N>>;
    using Sum = std::conditional_t<Paired, PairSums<N>, Floats<N>>;
    constexpr int kColumns = column_of(Pixels - 1) + kTaps;
    const std::ptrdiff_t channels = task.output.channels;
    const int left = (x * Stride - task.pad_left) >> Paired, width = task.input.width >> Paired;
    const auto* weights = Paired ? reinterpret_cast<const float*>(task.pairs) : task.weights;
    weights += window.first * kParities * kTaps * channels + c;
    Sum sums[Pixels];
    ANYVIEW_UNROLL for (int p = 0; p < Pixels; ++p) sums[p] = Sum{};
#pragma GCC unroll 1
    for (int r = window.first; r < window.last; ++r) {
      Value taps[kParities * kTaps];
      ANYVIEW_UNROLL for (int k = 0; k < kParities * kTaps; ++k, weights += channels) {
        taps[k] = load<Value>(weights);
      }
      const float* in = window.rows[r] + c;
      ANYVIEW_UNROLL for (int j = 0; j < kColumns; ++j) {
        // Only the outermost columns can be padding.
        if ((j < kTaps - 1 && left + j < 0) || (j > kColumns - kTaps && left + j >= width))
          continue;
        const auto value = load<Value>(in + (left + j) * channels);
        ANYVIEW_UNROLL for (int p = 0; p < Pixels; ++p) {
          const int k = j - column_of(p);
          if (k < 0 || k >= kTaps) continue;
          if constexpr (Paired) {
            sums[p] = add_products<Vnni, N>(sums[p], value, taps[p % kParities * kTaps + k]);
          } else {
            sums[p] += value * taps[k];
          }
        }
      }
    }
    const auto bias = load<Floats<N>>(task.bias + c);
    const auto step = Paired ? load<Floats<N>>(task.weights + c) : 1 + Floats<N>{};
    const auto finish = [&](int p) {
      return clamped(total<N>(sums[p]) * step + bias, task.low, task.high);
    };
    float* out = window.out + words_of(x * channels + c, task.output.format);
    if (task.output.format == Format::floats) {
      ANYVIEW_UNROLL for (int p = 0; p < Pixels; ++p, out += channels) store(out, finish(p));
    } else {
      ANYVIEW_UNROLL for (int p = 0; p < Pixels; ++p, out += channels >> 1) {
        store_rounded<N>(out, finish(p));
      }
    }
  }

  /// In the widest tiles that fit.
  template <int N, int... Pixels>
  static void row(const LayerTask& task, const Window& window, int c) {
    int x = 0;
    const auto tiles = [&]<int Width> {
      for (; x + Width <= task.output.width; x += Width) tile<Width, N>(task, window, x, c);
    };
    (tiles.template operator()<Pixels>(), ...);
  }

  // The channels are the outer loop, so that their weights and rows stay in the first cache.
  [[gnu::flatten]] static void rows(const LayerTask& shared, int first, int last) {
    const LayerTask task = shared;  // A copy, which stores to the output cannot change.
    Window windows[kPixelBatch];
    for (int y = first; y < last; ++y) {
      const int top = y * Stride - task.pad_top, below = task.input.height - top;
      Window& window = windows[y - first];
      window = {{}, larger(-top, 0), below < Size ? below : Size, row_of(task.output, y)};
      for (int r = window.first; r < window.last; ++r) window.rows[r] = row_of(task.input, top + r);
    }
    across(task.output.channels, [&]<int N>(int c) {
      for (const Window* window = windows; window < windows + (last - first); ++window) {
        // Maps of 7, 14 and 28 columns are common. A tile of pairs starts on an even one.
        if constexpr (Paired) {
          row<N, 8, 6, 4, 2, 1>(task, *window, c);
        } else {
          row<N, 8, 7, 6, 4, 2, 1>(task, *window, c);
        }
      }
    });
  }
};

template <bool Vnni, bool Paired>
auto depthwise_of(const LayerTask& task) {
  if (task.size == 3) {
    return task.stride == 1 ? Depthwise<Vnni, Paired, 3, 1>::rows
                            : Depthwise<Vnni, Paired, 3, 2>::rows;
  }
  return task.stride == 1 ? Depthwise<Vnni, Paired, 5, 1>::rows
                          : Depthwise<Vnni, Paired, 5, 2>::rows;
}

}  // namespace
}  // namespace anyview::kernels
