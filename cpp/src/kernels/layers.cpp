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

template <bool Vnni>
void run_rows(const LayerTask& task, int first, int last) {
  void (*compute_row)(const LayerTask&, int) = nullptr;
  switch (task.kind) {
    case LayerKind::pointwise:
      return pointwise<Vnni>(task, first, last);
    case LayerKind::depthwise:
      if (task.input.format == Format::floats)
        return depthwise_of<false, false>(task)(task, first, last);
      return depthwise_of<Vnni, true>(task)(task, first, last);
    case LayerKind::stem:
      compute_row = stem<Vnni>;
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
