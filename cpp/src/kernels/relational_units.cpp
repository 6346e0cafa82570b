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

#ifdef __AVX512F__
EIGEN_ALWAYS_INLINE __m512 packet(const Lanes& lanes) { return _mm512_loadu_ps(lanes.data()); }

EIGEN_ALWAYS_INLINE Lanes of_each_unit(const float* values) {
  const __m512i twice = _mm512_setr_epi32(0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7);
  return as_lanes(_mm512_permutexvar_ps(twice, _mm512_castps256_ps512(_mm256_loadu_ps(values))));
}

EIGEN_ALWAYS_INLINE Lanes of_each_image(const float* values) {
  double both;
  std::memcpy(&both, values, sizeof both);
  return as_lanes(_mm512_castpd_ps(_mm512_set1_pd(both)));
}

// Floats that are not negative are in the order of their bits. Compared as integers, they leave the
// multipliers free.
EIGEN_ALWAYS_INLINE Lanes higher(const Lanes& a, const Lanes& b) {
  return as_lanes(_mm512_castsi512_ps(
      _mm512_max_epi32(_mm512_castps_si512(packet(a)), _mm512_castps_si512(packet(b)))));
}

EIGEN_ALWAYS_INLINE Lanes lower(const Lanes& a, const Lanes& b) {
  return as_lanes(_mm512_castsi512_ps(
      _mm512_min_epi32(_mm512_castps_si512(packet(a)), _mm512_castps_si512(packet(b)))));
}

/// Eigen's own would approximate it on the multipliers, while the divider idles.
EIGEN_ALWAYS_INLINE Lanes root(const Lanes& a) { return as_lanes(_mm512_sqrt_ps(packet(a))); }

/// Two rows, step by step in turn.
EIGEN_ALWAYS_INLINE void interleave(const float* a, const float* b, float* both) {
  const __m512i early = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  const __m512i late = _mm512_add_epi32(early, _mm512_set1_epi32(8));
  const __m512 first = _mm512_loadu_ps(a), second = _mm512_loadu_ps(b);
  _mm512_storeu_ps(both, _mm512_permutex2var_ps(first, early, second));
  _mm512_storeu_ps(both + kLanes, _mm512_permutex2var_ps(first, late, second));
}

/// One image's share of two vectors of both.
EIGEN_ALWAYS_INLINE Lanes of_image(int image, const float* both) {
  const __m512i even = _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
  const __m512i own = _mm512_add_epi32(even, _mm512_set1_epi32(image));
  return as_lanes(
      _mm512_permutex2var_ps(_mm512_loadu_ps(both), own, _mm512_loadu_ps(both + kLanes)));
}
#else
EIGEN_ALWAYS_INLINE Lanes of_each_unit(const float* values) { return Lanes::Map(values); }
EIGEN_ALWAYS_INLINE Lanes of_each_image(const float* values) { return repeated(values); }
EIGEN_ALWAYS_INLINE Lanes higher(const Lanes& a, const Lanes& b) { return a.max(b); }
EIGEN_ALWAYS_INLINE Lanes lower(const Lanes& a, const Lanes& b) { return a.min(b); }
EIGEN_ALWAYS_INLINE Lanes root(const Lanes& a) { return a.sqrt(); }
#endif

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
  // So many sums at a time hide the latency of the multiply-adds, and still fit in registers.
  constexpr int kRun = 4;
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
  Lanes::Map(out + pool * kGroupUnits * kImages) = root(pooled);
}

/// What is gathered of one unit as the steps go by.
struct UnitPools {
  Lanes lowest, total, totals;

  /// Returns the unit's rectified value.
  EIGEN_ALWAYS_INLINE Lanes add(int step, const Lanes& value) {
    const Lanes rectified = higher(value, Lanes::Zero());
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
    const Lanes both = lower(a, b);
    if (step == 0) {
      peak_a = a, peak_b = b, a_after_b = b_after_a = Lanes::Zero(), both_total = both_peak = both;
    } else {
      a_after_b = higher(a_after_b, lower(a, peak_b));
      b_after_a = higher(b_after_a, lower(b, peak_a));
      peak_a = higher(peak_a, a), peak_b = higher(peak_b, b);
      both_total += both, both_peak = higher(both_peak, both);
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
#ifdef __AVX512F__
  for (std::size_t i = 0; i < images.channels; ++i) {
    interleave(own.values + own.rows[i] * kSteps, other.values + other.rows[i] * kSteps,
               images.room + 2 * i * kSteps);
  }
#else
  // One image after the other, since the nearest cache holds the channels of just one.
  for (std::size_t pair = 0; pair < units.pairs; ++pair)
    pool(own, pair, out + pair * kPairFeatures);
#endif
  Lanes squares = Lanes::Zero();
  for (std::size_t pair = 0; pair < units.pairs; ++pair) {
    alignas(64) float pooled[kImages * kPairFeatures];
    pool(kImages == 2 ? Channels{images.room, nullptr} : other, pair, pooled);
    float *sums = out + pair * kPairFeatures, *differences = sums + units.pairs * kPairFeatures;
    ANYVIEW_UNROLL
    for (int i = 0; i < kPairFeatures; i += kLanes) {
#ifdef __AVX512F__
      const Lanes first = of_image(0, pooled + 2 * i), second = of_image(1, pooled + 2 * i);
#else
      const Lanes first = Lanes::Map(sums + i), second = Lanes::Map(pooled + i);
#endif
      if (pair < sided_pairs) Lanes::Map(differences + i) = first - second;
      Lanes::Map(sums + i) = first + second;
      squares += (first + second).square();
    }
  }
  const float scale = 1 / Eigen::numext::sqrt(squares.sum() + 1e-12f);
  sweep((units.pairs + sided_pairs) * kPairFeatures, [&](auto at) { at(out) *= scale; });
}

}  // namespace anyview::kernels
