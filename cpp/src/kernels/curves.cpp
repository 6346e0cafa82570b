#include "kernels/curves.hpp"

#include "kernels/lanes.hpp"

namespace anyview::kernels {

template <>
void smooth<kIsa>(Curve curve, double radius, float* out) {
  // Keeps the work per frame bounded, whatever the frame rate.
  constexpr std::size_t kReach = 64;
  const auto [rows, times, frames, width] = curve;
  const double per_radius = 1 / radius;
  float weights[2 * kReach + 1];
  std::size_t first = 0, end = 0;
  for (std::size_t k = 0; k < frames; ++k) {
    while (first < k && (times[k] - times[first] >= radius || k - first > kReach)) ++first;
    while (end < frames && times[end] - times[k] < radius && end <= k + kReach) ++end;
    const std::size_t taps = end - first;
    float total = 0;
    for (std::size_t tap = 0; tap < taps; ++tap) {
      const float u = float((times[first + tap] - times[k]) * per_radius), bell = 1 - u * u;
      total += weights[tap] = bell * bell * bell;
    }
    const float scale = 1 / total;
    sweep(width, [&](auto at) {
      const float* row = curve.rows + first * curve.width;
      auto sum = (weights[0] * at(row)).eval();
      for (std::size_t tap = 1; tap < taps; ++tap) sum += weights[tap] * at(row += curve.width);
      at(out) = scale * sum;
    });
    out += width;
  }
}

template <>
void differentiate<kIsa>(Curve curve, double unit, float* out) {
  for (std::size_t k = 0; k < curve.frames; ++k, out += curve.width) {
    const std::size_t from = k - (k > 0), to = k + (k + 1 < curve.frames);
    const float rate = from == to ? 0 : float(unit / (curve.times[to] - curve.times[from]));
    const float *earlier = curve.rows + from * curve.width, *later = curve.rows + to * curve.width;
    sweep(curve.width, [&](auto at) { at(out) = rate * (at(later) - at(earlier)); });
  }
}

template <>
void squared_steps<kIsa>(Curve curve, float* out) {
  for (std::size_t k = 0; k + 1 < curve.frames; ++k) {
    const float *row = curve.rows + k * curve.width, *next = row + curve.width;
    out[k] = sum_over(curve.width, [&](auto at) { return (at(next) - at(row)).square().eval(); });
  }
}

template <>
void sample_spline<kIsa>(Curve curve, const SplineKnot* knots, const SplinePoint* points,
                         std::size_t count, float* moments, float* out) {
  const std::size_t width = curve.width, last = curve.frames - 1;
  sweep(width, [&](auto at) {
    at(moments).setZero();
    at(moments + last * width).setZero();
  });
  for (std::size_t k = 1; k < last; ++k) {
    const SplineKnot knot = knots[k];
    const float* y = curve.rows + k * width;
    float* m = moments + k * width;
    sweep(width, [&](auto at) {
      at(m) = knot.before * (at(y - width) - at(y)) + knot.after * (at(y + width) - at(y)) -
              knot.lower * at(m - width);
    });
  }
  for (std::size_t k = last - 1; k > 0; --k) {
    const float upper = knots[k].upper;
    float* m = moments + k * width;
    sweep(width, [&](auto at) { at(m) -= upper * at(m + width); });
  }
  for (std::size_t i = 0; i < count; ++i, out += width) {
    const SplinePoint point = points[i];
    const float *y = curve.rows + point.first * width, *m = moments + point.first * width;
    sweep(width, [&](auto at) {
      at(out) =
          point.y0 * at(y) + point.y1 * at(y + width) + point.m0 * at(m) + point.m1 * at(m + width);
    });
  }
}

}  // namespace anyview::kernels
