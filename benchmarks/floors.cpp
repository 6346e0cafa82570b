// Each hot kernel beside its floor: the time that its arithmetic, or the bytes that it must move,
// would take by themselves on this core. It is built for this processor, to measure its peaks.
// They are those of AVX2, so run it with ANYVIEW_ISA=avx2.

#include <cmath>
#include <cstdio>
#include <numeric>
#include <vector>

#include "anyview/isa.hpp"
#include "descriptors/machines.hpp"
#include "image/sampling.hpp"
#include "kernels/curves.hpp"
#include "kernels/layers.hpp"
#include "kernels/relational_units.hpp"
#include "kernels/se3.hpp"
#include "kernels/skeleton.hpp"
#include "kernels/warping.hpp"
#include "network/native_network.hpp"
#include "support/scratch.hpp"
#include "timer.hpp"

using namespace anyview;

namespace {

using Vector = float __attribute__((vector_size(32)));
Scratch memory;
volatile float sink;

float* numbers(std::size_t count) {
  float* values = memory.take<float>(count);
  for (std::size_t i = 0; i < count; ++i) values[i] = std::sin(float(i * i % 1009));
  return values;
}

/// The microseconds of one operation on one float, in independent chains of 8-float vectors.
double per_operation() {
  constexpr int kChains = 12, kSteps = 1000;
  return microseconds([] {
           Vector sums[kChains];
           for (Vector& sum : sums) sum = Vector{} + sink;
           for (int step = 0; step < kSteps; ++step) {
             for (Vector& sum : sums) sum = sum * 0.5f + 1;
           }
           sink = std::accumulate(sums, sums + kChains, Vector{})[0];
         }) /
         (8 * kChains * kSteps);
}

/// The microseconds that reading so many floats takes, from whichever cache holds them.
double reading(std::size_t count) {
  using Bits = int __attribute__((vector_size(32), may_alias));
  const auto* values = reinterpret_cast<const Bits*>(numbers(count));
  return microseconds([&] {
    Bits seen[4] = {};
    asm volatile("" ::: "memory");
    for (std::size_t i = 0; i + 4 <= count / 8; i += 4) {
      for (int j = 0; j < 4; ++j) seen[j] |= values[i + j];
    }
    sink = float((seen[0] | seen[1] | seen[2] | seen[3])[0]);
  });
}

template <class Kernel>
void report(const char* name, double operations, std::size_t floats, Kernel kernel) {
  const double taken = microseconds([&] { dispatch(kernel); });
  const double arithmetic = operations * per_operation(), moving = reading(floats);
  const double floor = std::max(arithmetic, moving);
  std::printf("| %s | %.1f | %.3g, %s | %.1f |\n", name, taken, floor,
              arithmetic > moving ? "arithmetic" : "bytes", taken / floor);
}

/// A crop from a 540p frame, and two of the landmark network's typical layers.
void pose_kernels() {
  constexpr int kCrop = 256 * 256, kPixels = 16 * 16, kWide = 528, kNarrow = 88;
  float *in = numbers(kPixels * kWide), *out = numbers(3 * kCrop);
  const Plane luma{in, 540, 960, 540, 1}, chroma{in, 270, 480, 270, 1};
  report("Crop of 256 x 256", 26 * kCrop, 3 * kCrop, [&]<Isa> {
    sample({{luma, chroma, chroma}, Yuv{}}, {2, 0.2, 0, -0.2, 2, 200}, 256, 256, {},
           {out, 3 * kCrop});
  });

  using kernels::Format;
  const PackedWeights packed =
      pack_pointwise({in, kWide * kNarrow}, kNarrow, kWide, false, has_spare_adders());
  kernels::LayerTask task{};
  task.high = 6;
  task.bias = numbers(kWide);
  task.vnni = has_vnni(current_isa());
  task.input = {in, 16, 16, kWide, 16, Format::blocks};
  const auto run = [&]<Isa I> { kernels::run_layer<I>(task, 0, 16); };

  task.kind = kernels::LayerKind::pointwise;
  task.crossed = has_spare_adders();
  task.weights = packed.weights.data();
  task.pairs = packed.pairs.data();
  task.output = {out, 16, 16, kNarrow, 16};
  // One operation multiplies a pair of 16-bit values.
  report("Pointwise layer", kPixels * kWide * kNarrow / 2, kPixels * (kWide / 2 + kNarrow), run);

  task.kind = kernels::LayerKind::depthwise;
  task.size = 5, task.stride = 1, task.pad_top = task.pad_left = 2;
  task.input.format = Format::pixel_pairs;
  task.weights = numbers(kWide);
  task.output = {out, 16, 16, kWide, 16, Format::blocks};
  report("Depthwise layer", kPixels * kWide * 15, kPixels * kWide, run);
}

void skeleton_kernels() {
  // The sizes of the default settings, for 40 frames, 20 joints and 10 classes.
  constexpr std::size_t kFrames = 40, kJoints = 20, kSize = kFrames * kJoints * 3;
  constexpr std::size_t kPairs = 19 * 18, kWidth = 5 * kPairs, kSteps = 24, kBins = 6;
  const float *a = numbers(1 << 17), *b = numbers(1 << 17);
  float* out = numbers(1 << 17);
  std::vector<double> times;
  for (std::size_t k = 0; k < kFrames; ++k) times.push_back(double(k) / 15);
  std::vector<int> parents, inputs;
  for (std::size_t j = 0; j < kJoints; ++j) parents.push_back(int(j / 2));
  for (int i = 0; i < 256 * kernels::kGroupInputs; ++i) inputs.push_back(i * 37 % 400);
  std::vector<const float*> rows;
  for (std::size_t k = 0; k < kSteps; ++k) rows.push_back(a + k * kWidth);
  const Curve curve{a, times.data(), kFrames, 3 * kJoints};

  // Operations count multiplications and multiply-adds, which the additions can run beside.
  std::vector<std::int32_t> image_rows(2 * 441);
  std::iota(image_rows.begin(), image_rows.end(), 0);
  const std::size_t size = image_rows.size() * kernels::kSteps;
  const kernels::Images images{numbers(size), image_rows.data(), 441, numbers(size)};
  report("Relational units, both mirror images", 2 * 2048 * 16 * 6, 2048 * 7 + 10240,
         [&]<Isa I> { kernels::pool_units<I>(images, {128, inputs.data(), b}, 0, out); });
  const Machines machines = Machines({a, 10 * 10240}, {b, 10}).narrowed();
  report("Linear scores, relational", 10 * 10240, 6 * 10240,
         [&]<Isa> { machines.score(b, 1, out); });
  report("The same for four clips", 4 * 10 * 10240, 9 * 10240,
         [&]<Isa> { machines.score(b, 4, out); });
  report("Smoothing", 6 * kSize, 2 * kSize, [&]<Isa I> { kernels::smooth<I>(curve, 0.2, out); });
  report("Bone lengths", 3 * kSize, 2 * kSize,
         [&]<Isa I> { kernels::normalise<I>(curve, parents.data(), b, nullptr, out); });
  report("SE(3) pairs, one interpolated frame", 400 * kPairs, kWidth, [&]<Isa I> {
    kernels::bone_pair_twists<I>(a, a + 3 * kJoints, 0.3f, parents.data(), kJoints - 1, 1, out);
  });
  report("DTW's distances, one class", kSteps * kSteps * kWidth, 2 * kSteps * kWidth,
         [&]<Isa I> { kernels::squared_distances<I>(a, kSteps, b, kSteps, kWidth, out); });
  report("Fourier pyramid, one class", (2 * kSteps + 14) * kBins * kWidth,
         (kSteps + 7 * kBins) * kWidth, [&]<Isa I> {
           kernels::fourier_pyramid<I>(rows.data(), kSteps, kWidth, b, kBins, true, out);
         });
}

}  // namespace

int main() {
  std::printf("| Kernel, %s | µs | Floor, µs | Times the floor |\n|---|---|---|---|\n",
              active_isa().data());
  pose_kernels();
  skeleton_kernels();
}
