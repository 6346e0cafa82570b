#include "kernels/layers.hpp"

#if defined(__GNUC__)
#include "kernels/layer_dense.hpp"
#include "kernels/layer_depthwise.hpp"

namespace anyview::kernels {
namespace {

int within(int value, int size) { return value < 0 ? 0 : value < size ? value : size - 1; }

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
  const float low = task.low, high = task.high;
  const float* near = row_of(in, y / 2);
  const float* far = row_of(in, within(y / 2 + (y % 2 ? 1 : -1), in.height));
  float* out = row_of(task.output, y);
  for (int x = 0; x < task.output.width; ++x, out += channels) {
    const int own = x / 2 * channels, next = within(x / 2 + (x % 2 ? 1 : -1), in.width) * channels;
    across(channels, [&]<int N>(int c) {
      const auto at = [c](const float* pixel) { return load<Floats<N>>(pixel + c); };
      const auto mixed = at(near + own) * 0.5625f + (at(near + next) + at(far + own)) * 0.1875f +
                         at(far + next) * 0.0625f;
      store(out + c, clamped(mixed, low, high));
    });
  }
}

void max_pool(const LayerTask& task, int y) {
  const int channels = task.input.channels, size = task.size;
  float* out = row_of(task.output, y);
  for (int r = 0; r < size; ++r) {
    const float* in = row_of(task.input, size * y + r);
    for (int x = 0; x < task.output.width; ++x, in += size * channels) {
      across(channels, [&]<int N>(int c) {
        auto top = load<Floats<N>>(r == 0 ? in + c : out + x * channels + c);
        for (int k = 0; k < size; ++k) top = larger(top, load<Floats<N>>(in + k * channels + c));
        store(out + x * channels + c, top);
      });
    }
  }
}

void prelu(const LayerTask& task, int y) {
  const int channels = task.input.channels, end = task.input.width * channels;
  const float *in = row_of(task.input, y), low = task.low, high = task.high;
  float* out = row_of(task.output, y);
  across(channels, [&]<int N>(int c) {
    const auto slope = load<Floats<N>>(task.bias + c);
    for (int i = c; i < end; i += channels) {
      const auto value = load<Floats<N>>(in + i);
      store(out + i, clamped(value < 0 ? value * slope : value, low, high));
    }
  });
}

void mean(const LayerTask& task, int) {
  const Rows& in = task.input;
  const int pixels = in.height * in.width;
  across(in.channels, [&]<int N>(int c) {
    Floats<N> sum{};
    for (int p = 0; p < pixels; ++p) sum += load<Floats<N>>(in.data + p * in.channels + c);
    store(task.output.data + c, sum / float(pixels));
  });
}

void logistic(const LayerTask& task, int y) {
  const float* in = row_of(task.input, y);
  float* out = row_of(task.output, y);
  for (int i = 0; i < task.input.width * task.input.channels; ++i) {
    out[i] = 1 / (1 + __builtin_expf(-in[i]));
  }
}

/// Clears a row of the output, for the layers that only move values.
float* cleared_row(const LayerTask& task, int y) {
  const std::size_t bytes = sizeof(float) * task.output.width * task.output.channels;
  return static_cast<float*>(__builtin_memset(row_of(task.output, y), 0, bytes));
}

void copy_pixels(int pixels, int channels, const float* in, int in_step, float* out, int out_step) {
  for (int p = 0; p < pixels; ++p) {
    __builtin_memcpy(out + p * out_step, in + p * in_step, sizeof(float) * channels);
  }
}

void widen(const LayerTask& task, int y) {
  const Rows& in = task.input;
  copy_pixels(in.width, in.used, row_of(in, y), in.channels, cleared_row(task, y),
              task.output.channels);
}

void flatten(const LayerTask& task, int y) {
  const Rows& in = task.input;
  copy_pixels(in.height * in.width, in.used, in.data, in.channels, cleared_row(task, y), in.used);
}

// The four quarters of a pixel's channels become a square of pixels.
void depth_to_space(const LayerTask& task, int y) {
  const Rows &in = task.input, &out = task.output;
  float* row = cleared_row(task, y);
  for (int x = 0; x < 2; ++x) {
    const float* quarter = row_of(in, y / 2) + (y % 2 * 2 + x) * out.used;
    copy_pixels(in.width, out.used, quarter, in.channels, row + x * out.channels, 2 * out.channels);
  }
}

template <bool Vnni>
void run_rows(const LayerTask& task, int first, int last) {
  if (task.kind == LayerKind::pointwise) return pointwise<Vnni>(task, first, last);
  if (task.kind == LayerKind::depthwise) {
    const bool paired = task.input.format == Format::pixel_pairs;
    return (paired ? depthwise_of<Vnni, true> : depthwise_of<false, false>)(task)(task, first,
                                                                                  last);
  }
  static constexpr void (*kByKind[])(const LayerTask&, int) = {
      stem<Vnni>, nullptr, nullptr,        add,  upsample, max_pool,
      prelu,      widen,   depth_to_space, mean, flatten,  logistic};
  for (int y = first; y < last; ++y) kByKind[int(task.kind)](task, y);
}

}  // namespace

template <>
void run_layer<kIsa>(const LayerTask& task, int first, int last) {
  (task.vnni ? run_rows<kIsa != Isa::baseline> : run_rows<false>)(task, first, last);
}

}  // namespace anyview::kernels
#else
template <>
void anyview::kernels::run_layer<anyview::Isa::ANYVIEW_KERNEL_ISA>(const LayerTask&, int, int) {}
#endif
