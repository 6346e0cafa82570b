#include "curves/spline.hpp"

#include <algorithm>

namespace anyview {

Place locate(Curve curve, double time) {
  // A binary search without branches, since a mispredicted one costs more than the search.
  const double* before = curve.times;
  for (std::size_t steps = curve.frames - 1; steps > 1; steps -= steps / 2) {
    before += before[steps / 2] <= time ? steps / 2 : 0;
  }
  return {std::size_t(before - curve.times),
          std::clamp((time - before[0]) / (before[1] - before[0]), 0.0, 1.0)};
}

SplineSampler::SplineSampler(Curve like, std::span<const double> at, Scratch& scratch)
    : count_(at.size()),
      knots_(scratch.take<kernels::SplineKnot>(like.frames)),
      points_(scratch.take<kernels::SplinePoint>(at.size())),
      moments_(scratch.take<float>(like.size())) {
  if (like.frames < 2) return;
  const auto step = [&](std::size_t k) { return like.times[k + 1] - like.times[k]; };
  double upper = 0;
  for (std::size_t k = 1; k + 1 < like.frames; ++k) {
    const double before = step(k - 1), after = step(k);
    const double per_pivot = 1 / (2 * (before + after) - before * upper);
    upper = after * per_pivot;
    knots_[k] = {float(6 / before * per_pivot), float(6 / after * per_pivot),
                 float(before * per_pivot), float(upper)};
  }
  for (std::size_t i = 0; i < count_; ++i) {
    const auto [first, b] = locate(like, at[i]);
    const double a = 1 - b, bend = step(first) * step(first) * (1.0 / 6);
    points_[i] = {first, float(a), float(b), float((a * a * a - a) * bend),
                  float((b * b * b - b) * bend)};
  }
}

void SplineSampler::sample(Curve curve, float* out) const {
  if (curve.frames < 2) {
    for (std::size_t i = 0; i < count_; ++i) out = std::copy_n(curve.rows, curve.width, out);
    return;
  }
  dispatch(
      [&]<Isa I> { kernels::sample_spline<I>(curve, knots_, points_, count_, moments_, out); });
}

}  // namespace anyview
