#include "kernels/relational_units.hpp"

#include "kernels/lanes.hpp"

namespace anyview::kernels {
namespace {

// A vector holds a group of units, or half of one. A longer one holds each unit twice in a row,
// for both images at once.
constexpr int kImages = kLanes > kGroupUnits ? 2 : 1, kUnits = kLanes / kImages;
constexpr int kGroupFloats = (kGroupInputs + 1) * kGroupUnits;

/// A unit's lowest value counts from this far below its threshold.
constexpr float kFloor = 2;

EIGEN_ALWAYS_INLINE Lanes of_each_unit(const float* values) {
#ifdef __AVX512F__
  return as_lanes(Eigen::internal::ploaddup<__m512>(values));
#else
  return Lanes::Map(values);
#endif
}

EIGEN_ALWAYS_INLINE Lanes of_each_image(const float* values) {
#ifdef __AVX512F__
  double both;
  std::memcpy(&both, values, sizeof both);
  return as_lanes(_mm512_castpd_ps(_mm512_set1_pd(both)));
#else
  return repeated(values);
#endif
}

/// Where one image's channels are, or those of both, step by step in turn.
struct Channels {
  const float* values;
  const std::int32_t* rows;

  const float* operator[](std::size_t channel) const {
    return values + (kImages == 2 ? 2 * channel : rows[channel]) * kSteps;
  }
};

/// Calls visit(step, the units' values) for every step in turn.
template <class Visit>
EIGEN_ALWAYS_INLINE void activate(Channels channels, const std::int32_t* inputs,
                                  const float* weights, Visit visit) {
  // Eight sums at a time hide the latency of the multiply-adds, and still fit in registers.
  constexpr int kRun = 8;
  const float* values[kGroupInputs];
  ANYVIEW_UNROLL
  for (int i = 0; i < kGroupInputs; ++i) values[i] = channels[inputs[i]];
  ANYVIEW_UNROLL
  for (int first = 0; first < kSteps; first += kRun) {
    Lanes sums[kRun];
    ANYVIEW_UNROLL
    for (Lanes& sum : sums) sum = of_each_unit(weights + kGroupInputs * kGroupUnits);
    ANYVIEW_UNROLL
    for (int i = 0; i < kGroupInputs; ++i) {
      const Lanes gain = of_each_unit(weights + i * kGroupUnits);
      ANYVIEW_UNROLL
      for (int t = 0; t < kRun; ++t)
        sums[t] += gain * of_each_image(values[i] + (first + t) * kImages);
    }
    ANYVIEW_UNROLL
    for (int t = 0; t < kRun; ++t) visit(first + t, sums[t]);
  }
}

EIGEN_ALWAYS_INLINE void put(const Lanes& pooled, int pool, float* out) {
  Lanes::Map(out + pool * kGroupUnits * kImages) = pooled.sqrt();
}

/// What is gathered of one unit as the steps go by.
struct UnitPools {
  Lanes lowest, total, totals;

  /// Returns the unit's rectified value.
  EIGEN_ALWAYS_INLINE Lanes add(int step, const Lanes& value) {
    const Lanes rectified = value.max(0.f);
    if (step == 0) {
      lowest = value, total = totals = rectified;
    } else {
      lowest = lowest.min(value), total += rectified, totals += total;
    }
    return rectified;
  }

  EIGEN_ALWAYS_INLINE void write(int first_pool, float* out) const {
    // The sum of running totals weighs the steps by a falling ramp, without a multiplication.
    const Lanes early = (totals - 0.5f * total) * (2.f / (kSteps * kSteps));
    put((lowest + kFloor).max(0.f), first_pool, out);
    put(early, first_pool + 1, out);
    put((total * (2.f / kSteps) - early).max(0.f), first_pool + 2, out);
  }
};

/// What is gathered of two rectified units together.
struct PairPools {
  Lanes peak_a, peak_b, a_after_b, b_after_a, both_total, both_peak;

  EIGEN_ALWAYS_INLINE void add(int step, const Lanes& a, const Lanes& b) {
    const Lanes both = a.min(b);
    if (step == 0) {
      peak_a = a, peak_b = b, a_after_b = b_after_a = Lanes::Zero(), both_total = both_peak = both;
    } else {
      a_after_b = a_after_b.max(a.min(peak_b)), b_after_a = b_after_a.max(b.min(peak_a));
      peak_a = peak_a.max(a), peak_b = peak_b.max(b);
      both_total += both, both_peak = both_peak.max(both);
    }
  }

  EIGEN_ALWAYS_INLINE void write(float* out) const {
    put(a_after_b, 0, out);
    put(b_after_a, 4, out);
    put(both_total * (3.f / kSteps), 8, out);
    put(both_peak, 9, out);
  }
};

/// Pooling goes on while the units are computed, since the two need different parts of a core.
EIGEN_DONT_INLINE void pool_pair(Channels channels, const std::int32_t* inputs,
                                 const float* weights, float* out) {
  Lanes first[kSteps];
  UnitPools unit;
  activate(channels, inputs, weights, [&](int step, const Lanes& value) ANYVIEW_INLINE {
    first[step] = unit.add(step, value);
  });
  unit.write(1, out);
  PairPools pair;
  activate(channels, inputs + kGroupInputs, weights + kGroupFloats,
           [&](int step, const Lanes& value)
               ANYVIEW_INLINE { pair.add(step, first[step], unit.add(step, value)); });
  unit.write(5, out);
  pair.write(out);
}

}  // namespace

template <>
void pool_units<kIsa>(Images images, Units units, std::size_t sided_pairs, float* out) {
  const auto pool = [&](Channels channels, std::size_t pair, float* pooled) {
    for (int unit = 0; unit < kGroupUnits; unit += kUnits) {
      pool_pair(channels, units.inputs + 2 * pair * kGroupInputs,
                units.weights + 2 * pair * kGroupFloats + unit, pooled + unit);
    }
  };
  const Channels own{images.values, images.rows},
      other{images.values, images.rows + images.channels};
  const Channels channels = kImages == 2 ? Channels{images.room, nullptr} : other;
  if constexpr (kImages == 2) {
    for (std::size_t i = 0; i < images.channels; ++i) {
      const float *a = own.values + own.rows[i] * kSteps,
                  *b = other.values + other.rows[i] * kSteps;
      float* both = images.room + 2 * i * kSteps;
      for (int step = 0; step < kSteps; ++step)
        both[2 * step] = a[step], both[2 * step + 1] = b[step];
    }
  } else {
    // One image after the other, since the nearest cache holds the channels of just one.
    for (std::size_t pair = 0; pair < units.pairs; ++pair) {
      pool(own, pair, out + pair * kPairFeatures);
    }
  }
  Lanes squares = Lanes::Zero();
  for (std::size_t pair = 0; pair < units.pairs; ++pair) {
    alignas(64) float pooled[kImages * kPairFeatures];
    pool(channels, pair, pooled);
    float *sums = out + pair * kPairFeatures, *differences = sums + units.pairs * kPairFeatures;
    const float *first = kImages == 2 ? pooled : sums, *second = pooled + kImages - 1;
    if (pair < sided_pairs) {
      for (int i = 0; i < kPairFeatures; ++i)
        differences[i] = first[i * kImages] - second[i * kImages];
    }
    for (int i = 0; i < kPairFeatures; ++i) sums[i] = first[i * kImages] + second[i * kImages];
    for (int i = 0; i < kPairFeatures; i += kLanes) squares += Lanes::Map(sums + i).square();
  }
  const float scale = 1 / Eigen::numext::sqrt(squares.sum() + 1e-12f);
  sweep((units.pairs + sided_pairs) * kPairFeatures, [&](auto at) { at(out) *= scale; });
}

}  // namespace anyview::kernels
