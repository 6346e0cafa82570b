#pragma once

// For layers.cpp only: the convolution of each channel with a kernel of its own.

#include <type_traits>

#include "kernels/layer_vectors.hpp"

namespace anyview::kernels {
namespace {

alignas(64) constexpr float kZeros[kLanes] = {};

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
  static void tile(const LayerTask& task, const Window& window, int x, std::size_t c) {
    using Value = std::conditional_t<Paired, Words<N>, Floats<N>>;
    using Sum = std::conditional_t<Paired, PairSums<N>, Floats<N>>;
    constexpr int kColumns = column_of(Pixels - 1) + kTaps;
    const std::ptrdiff_t channels = task.output.channels, step = channels * sizeof(float);
    const int left = (x * Stride - task.pad_left) >> Paired, width = task.input.width >> Paired;
    const auto* weights = Paired ? reinterpret_cast<const float*>(task.pairs) : task.weights;
    weights += (c / kPanel * Size + window.first) * kParities * kTaps * kPanel + c % kPanel;
    const auto bias = load<Floats<N>>(task.bias + c);
    Sum sums[Pixels];
    ANYVIEW_UNROLL for (int p = 0; p < Pixels; ++p) {
      if constexpr (Paired) {
        sums[p] = Sum{};
      } else {
        sums[p] = bias;
      }
    }
    const float* const* row = window.rows + window.first;
    do {
      Value taps[kParities * kTaps];
      ANYVIEW_UNROLL for (int k = 0; k < kParities * kTaps; ++k, weights += kPanel) {
        taps[k] = load<Value>(weights);
      }
      // It may lie outside the tensor, so no pointer arithmetic leads there.
      auto in = std::uintptr_t(*row + c) + left * step;
      ANYVIEW_UNROLL for (int j = 0; j < kColumns; ++j, advance(in, step)) {
        // Only the outermost columns can be padding. A branch here would spill the sums.
        const bool outer = j < kTaps - 1 || j > kColumns - kTaps;
        const auto exists = -std::uintptr_t(!outer || unsigned(left + j) < unsigned(width));
        const auto at = (in & exists) | (std::uintptr_t(kZeros) & ~exists);
        const auto value = in_register(load<Value>(reinterpret_cast<const void*>(at)));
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
    } while (++row != window.rows + window.last);
    const auto unit = Paired ? load<Floats<N>>(task.weights + c) : Floats<N>{};
    const auto result = [&](int p) {
      if constexpr (Paired) {
        return total<N>(sums[p]) * unit + bias;
      } else {
        return sums[p];
      }
    };
    if (task.output.format == Format::floats) {
      float* out = window.out + x * channels + c;
      ANYVIEW_UNROLL for (int p = 0; p < Pixels; ++p, advance(out, channels)) {
        store(out, clamped(result(p), task.low, task.high));
      }
    } else {
      const std::ptrdiff_t stride = block_stride(task.output);
      float* out = window.out + x * kBlockWords + word_in_blocks(c, stride);
      ANYVIEW_UNROLL for (int p = 1; p < Pixels; p += 2, out += 2 * kBlockWords) {
        store_blocks<N, true, 2>(out, stride, result(p - 1), result(p));
      }
      if (Pixels % 2) store_blocks<N, true, 1>(out, stride, result(Pixels - 1), Floats<N>{});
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
