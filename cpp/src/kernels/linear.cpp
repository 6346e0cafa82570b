#include "kernels/linear.hpp"

#include "kernels/lanes.hpp"

namespace anyview::kernels {
namespace {

template <class Weight>
struct Scoring {
  const Weight* weights;
  float unit;
  const float* bias;
  std::size_t rows, size;
};

EIGEN_ALWAYS_INLINE Lanes load(const float* weights) { return Lanes::Map(weights); }

/// GCC would load them anew for each use.
EIGEN_ALWAYS_INLINE Lanes in_register(const float* weights) {
#if defined(__GNUC__) && defined(__AVX2__)
  auto packet = load(weights).packet<Eigen::Unaligned>(0);
  asm("" : "+v"(packet));
  return as_lanes(packet);
#else
  return load(weights);
#endif
}

#ifdef __AVX2__
EIGEN_ALWAYS_INLINE Lanes load(const Eigen::half* weights) {
  return Eigen::Array<Eigen::half, kLanes, 1>::Map(weights).cast<float>();
}
#endif

/// Adds some columns of `Rows` rows from `first` on to the scores of `Clips` clips, with as many
/// running sums as registers allow.
template <int Rows, int Clips, class Weight>
void score_tile(Scoring<Weight> task, std::size_t first, const float* features, std::size_t done,
                std::size_t end, float* out) {
  constexpr int kVectors = Rows * Clips > 6 ? 1 : Rows * Clips > 1 ? 2 : 8;
  const std::size_t size = task.size;
  const Weight* weights = task.weights + first * size;
  Lanes sums[Rows * Clips * kVectors];
  for (Lanes& sum : sums) sum.setZero();
  const auto add = [&](int vector) ANYVIEW_INLINE {
    ANYVIEW_UNROLL
    for (int row = 0; row < Rows; ++row) {
      const Lanes gains = load(weights + row * size + done);
      ANYVIEW_UNROLL
      for (int clip = 0; clip < Clips; ++clip) {
        sums[(vector * Rows + row) * Clips + clip] +=
            gains * Lanes::Map(features + clip * size + done);
      }
    }
    done += kLanes;
  };
  while (done + kVectors * kLanes <= end) {
    ANYVIEW_UNROLL
    for (int vector = 0; vector < kVectors; ++vector) add(vector);
  }
  ANYVIEW_UNROLL
  for (int i = Rows * Clips; i < Rows * Clips * kVectors; ++i) sums[i % (Rows * Clips)] += sums[i];
  while (kVectors > 1 && done + kLanes <= end) add(0);
  ANYVIEW_UNROLL
  for (int row = 0; row < Rows; ++row) {
    ANYVIEW_UNROLL
    for (int clip = 0; clip < Clips; ++clip) {
      float sum = sums[row * Clips + clip].sum();
      for (std::size_t i = done; i < end; ++i) {
        sum += float(weights[row * size + i]) * features[clip * size + i];
      }
      out[clip * task.rows + first + row] += task.unit * sum;
    }
  }
}

template <int Rows, int Clips, class Weight>
void score_clips(Scoring<Weight> task, const float* features, float* out) {
  for (std::size_t i = 0; i < Clips * task.rows; ++i) out[i] = task.bias[i % task.rows];
  // So many features of several clips stay in the nearest cache while all the rows go by.
  const std::size_t step = Clips > 1 ? 4096 / Clips : task.size;
  for (std::size_t done = 0; done < task.size; done += step) {
    const std::size_t end = done + step < task.size ? done + step : task.size;
    std::size_t row = 0;
    for (; row + Rows <= task.rows; row += Rows)
      score_tile<Rows, Clips>(task, row, features, done, end, out);
    for (; row < task.rows; ++row) score_tile<1, Clips>(task, row, features, done, end, out);
  }
}

template <class Weight>
void score_all(Scoring<Weight> task, const float* features, std::size_t clips, float* out) {
  std::size_t clip = 0;
  for (; clip + kClipsPerPass <= clips; clip += kClipsPerPass) {
    score_clips<kLanes == 16 ? 5 : 2, kClipsPerPass>(task, features + clip * task.size,
                                                     out + clip * task.rows);
  }
  for (; clip < clips; ++clip) {
    score_clips<5, 1>(task, features + clip * task.size, out + clip * task.rows);
  }
}

}  // namespace

template <>
void linear_scores<kIsa>(const float* weights, const float* bias, std::size_t rows,
                         const float* features, std::size_t clips, std::size_t size, float* out) {
  score_all(Scoring<float>{weights, 1, bias, rows, size}, features, clips, out);
}

#ifdef __AVX2__
template <>
float round_to_halves<kIsa>(const float* weights, std::size_t count, std::uint16_t* out) {
  const auto all = Eigen::ArrayXf::Map(weights, count);
  // The largest comes near the top of their range, which leaves nine decades below it.
  const float unit = all.abs().maxCoeff() / 32768 + 1e-30f;
  Eigen::ArrayX<Eigen::half>::Map(reinterpret_cast<Eigen::half*>(out), count) =
      (all * (1 / unit)).cast<Eigen::half>();
  return unit;
}

template <>
void half_scores<kIsa>(Halves weights, const float* bias, std::size_t rows, const float* features,
                       std::size_t clips, std::size_t size, float* out) {
  const auto* halves = reinterpret_cast<const Eigen::half*>(weights.values);
  score_all(Scoring<Eigen::half>{halves, weights.unit, bias, rows, size}, features, clips, out);
}
#endif

template <>
void rectified_sums<kIsa>(const float* weights, const float* rows, std::size_t size, float* out) {
  constexpr int kVectors = 4;
  for (std::size_t unit = 0; unit < kUnitsPerBlock; unit += kVectors * kLanes) {
    const auto gains = [&](std::size_t i, int vector) ANYVIEW_INLINE {
      return in_register(weights + i * kUnitsPerBlock + unit + vector * kLanes);
    };
    Lanes first[kVectors], second[kVectors];
    ANYVIEW_UNROLL
    for (int v = 0; v < kVectors; ++v) first[v] = second[v] = gains(size, v);
    for (std::size_t i = 0; i < size; ++i) {
      ANYVIEW_UNROLL
      for (int v = 0; v < kVectors; ++v) {
        const Lanes gain = gains(i, v);
        first[v] += rows[i] * gain, second[v] += rows[size + i] * gain;
      }
    }
    ANYVIEW_UNROLL
    for (int v = 0; v < kVectors; ++v) {
      Lanes::Map(out + unit + v * kLanes) = first[v].max(0.f) + second[v].max(0.f);
    }
  }
}

template <>
float squared_distance<kIsa>(const float* a, const float* b, std::size_t size) {
  return sum_over(size, [&](auto at) { return (at(a) - at(b)).square().eval(); });
}

template <>
void rescale<kIsa>(float* values, std::size_t size, float length, float floor) {
  const float square = sum_over(size, [&](auto at) { return at(values).square().eval(); });
  const float factor = length / Eigen::numext::sqrt(square + floor);
  sweep(size, [&](auto at) { at(values) *= factor; });
}

}  // namespace anyview::kernels
