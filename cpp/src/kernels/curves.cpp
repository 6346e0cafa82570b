#include "kernels/curves.hpp"

#include "kernels/lanes.hpp"

namespace anyview::kernels {
namespace {

/// As `sweep`, in longer steps, the last of which goes back over columns already visited. Rows are
/// short, so that is cheaper than a tail of ever smaller steps. Visits must not work in place.
template <class Visit>
EIGEN_ALWAYS_INLINE void overlapping(std::size_t width, Visit visit) {
  constexpr int kStep = 4 * (kLanes < 8 ? kLanes : 8);
  if (width < kStep) return sweep(width, visit);
  for (std::size_t done = 0; done < width; done += kStep) {
    visit(Columns<kStep>{done + kStep <= width ? done : width - kStep});
  }
}

constexpr Mask kEveryThird([](int i) { return i % 3 == 0; });

/// x, y or z for each of the columns of a row of joints.
template <int N>
EIGEN_ALWAYS_INLINE Floats<N> along_axes(Columns<N> at, float x, float y, float z) {
  const float* mask = kEveryThird.values + at.first % 3;
  return x * Floats<N>::Map(mask) + y * Floats<N>::Map(mask + 2) + z * Floats<N>::Map(mask + 1);
}

}  // namespace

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
    overlapping(width, [&](auto at) {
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
    overlapping(curve.width, [&](auto at) { at(out) = rate * (at(later) - at(earlier)); });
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
void squared_pose_distances<kIsa>(Curve curve, std::size_t from, float* out) {
  const float* base = curve.rows + from * curve.width;
  for (std::size_t k = 0; k < curve.frames; ++k) {
    const float* row = curve.rows + k * curve.width;
    const float x = row[0] - base[0], y = row[1] - base[1], z = row[2] - base[2];
    out[k] = sum_over(curve.width, [&](auto at) {
      return (at(row) - at(base) - along_axes(at, x, y, z)).square().eval();
    });
  }
}

template <>
void sample_spline<kIsa>(Curve curve, const SplineKnot* knots, const SplinePoint* points,
                         std::size_t count, float* moments, float* out) {
  const std::size_t width = curve.width, last = curve.frames - 1;
  // A few columns at a time through all the frames, so that the recurrences stay in registers.
  overlapping(width, [&](auto at) {
    using Values = typename decltype(at)::Values;
    // Only these columns' moments are kept, side by side, so that their stores are aligned.
    const auto m = [moments](std::size_t k) {
      return Values::Map(moments + k * Values::SizeAtCompileTime);
    };
    const float* y = curve.rows + width;
    Values moment = Values::Zero(), step = at(y) - at(y - width);
    m(0) = moment;
    for (std::size_t k = 1; k < last; ++k, y += width) {
      const Values next = at(y + width) - at(y);
      m(k) = moment = (knots[k].after * next - knots[k].before * step) - knots[k].lower * moment;
      step = next;
    }
    m(last) = moment = Values::Zero();
    for (std::size_t k = last - 1; k > 0; --k) m(k) = moment = m(k) - knots[k].upper * moment;
    for (std::size_t i = 0; i < count; ++i) {
      const SplinePoint point = points[i];
      const float* y0 = curve.rows + point.first * width;
      const Values value = point.y0 * at(y0) + point.y1 * at(y0 + width) +
                           point.m0 * m(point.first) + point.m1 * m(point.first + 1);
      at(out + i * width) = value;
    }
  });
}

}  // namespace anyview::kernels
