#include "kernels/relational_units.hpp"

#include "kernels/lanes.hpp"
#include "kernels/relational_pose.hpp"

namespace anyview::kernels {
namespace {

// A group is one vector, or two where vectors are short.
constexpr int kWidth = kLanes < kGroupUnits ? kLanes : kGroupUnits;
using Slice = Columns<kWidth>;
using Values = Slice::Values;

constexpr int kGroupFloats = (kGroupInputs + 1) * kGroupUnits;

/// A unit's lowest value counts from this far below its threshold.
constexpr float kFloor = 2;

EIGEN_ALWAYS_INLINE void activate(const float* channels, const std::int32_t* inputs,
                                  const float* weights, Slice at, Values* out) {
  // Eight sums at a time hide the latency of the multiply-adds, and still fit in registers.
  constexpr int kRun = 8;
  for (int first = 0; first < kSteps; first += kRun) {
    Values sums[kRun];
    for (Values& sum : sums) sum = at(weights + kGroupInputs * kGroupUnits);
    for (int i = 0; i < kGroupInputs; ++i) {
      const float* values = channels + std::size_t(inputs[i]) * kSteps + first;
      const Values gain = at(weights + i * kGroupUnits);
      for (int t = 0; t < kRun; ++t) sums[t] += gain * values[t];
    }
    for (int t = 0; t < kRun; ++t) out[first + t] = sums[t];
  }
}

/// What is gathered of one unit as the steps go by.
struct Pools {
  Values lowest, peak, total, totals, after_other;

  EIGEN_ALWAYS_INLINE explicit Pools(const Values& value)
      : lowest(value),
        peak(value.max(0.f)),
        total(peak),
        totals(peak),
        after_other(peak.min(0.f)) {}

  /// Returns the unit's rectified value.
  EIGEN_ALWAYS_INLINE Values add(const Values& value, const Values& other_peak) {
    const Values rectified = value.max(0.f);
    after_other = after_other.max(value.min(other_peak));
    lowest = lowest.min(value);
    total += rectified;
    totals += total;
    return rectified;
  }

  EIGEN_ALWAYS_INLINE void write(Slice at, float* out) const {
    // The sum of running totals weighs the steps by a falling ramp, without a multiplication.
    const Values early = (totals - 0.5f * total) * (2.f / (kSteps * kSteps));
    at(out) = after_other.sqrt();
    at(out + kGroupUnits) = (lowest + kFloor).max(0.f).sqrt();
    at(out + 2 * kGroupUnits) = early.sqrt();
    at(out + 3 * kGroupUnits) = (total * (2.f / kSteps) - early).max(0.f).sqrt();
  }
};

EIGEN_ALWAYS_INLINE void pool_pair(const Values* first, const Values* second, Slice at,
                                   float* out) {
  Pools a(first[0]), b(second[0]);
  Values both_total = a.peak.min(b.peak), both_peak = both_total;
  for (int t = 1; t < kSteps; ++t) {
    const Values x = a.add(first[t], b.peak), y = b.add(second[t], a.peak), both = x.min(y);
    a.peak = a.peak.max(x);
    b.peak = b.peak.max(y);
    both_total += both;
    both_peak = both_peak.max(both);
  }
  a.write(at, out);
  b.write(at, out + 4 * kGroupUnits);
  at(out + 8 * kGroupUnits) = (both_total * (3.f / kSteps)).sqrt();
  at(out + 9 * kGroupUnits) = both_peak.sqrt();
}

}  // namespace

template <>
void pool_units<kIsa>(const float* channels, Units units, float* out) {
  for (std::size_t pair = 0; pair < units.pairs; ++pair, out += kPairFeatures) {
    const std::int32_t* inputs = units.inputs + 2 * pair * kGroupInputs;
    const float* weights = units.weights + 2 * pair * kGroupFloats;
    for (std::size_t unit = 0; unit < kGroupUnits; unit += kWidth) {
      Values first[kSteps], second[kSteps];
      activate(channels, inputs, weights, {unit}, first);
      activate(channels, inputs + kGroupInputs, weights + kGroupFloats, {unit}, second);
      pool_pair(first, second, {unit}, out);
    }
  }
}

template <>
void merge_images<kIsa>(float* features, float* mirrored, std::size_t size,
                        std::size_t differences) {
  const float squares =
      sum_over(size, [&](auto at) { return (at(features) + at(mirrored)).square().eval(); });
  const float scale = 1 / Eigen::numext::sqrt(squares + 1e-12f);
  sweep(differences, [&](auto at) {
    const auto own = at(features).eval();
    at(features) = scale * (own + at(mirrored));
    at(mirrored) = scale * (own - at(mirrored));
  });
  features += differences, mirrored += differences;
  sweep(size - differences, [&](auto at) { at(features) = scale * (at(features) + at(mirrored)); });
}

}  // namespace anyview::kernels
