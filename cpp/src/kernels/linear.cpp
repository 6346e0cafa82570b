#include "kernels/linear.hpp"

#include "kernels/lanes.hpp"

namespace anyview::kernels {
namespace {

struct Scoring {
  const float *weights, *bias;
  std::size_t rows, size;
};

/// `Rows` rows from `first` on, for `Clips` clips, with as many running sums as registers allow.
template <int Rows, int Clips>
void score_tile(Scoring task, std::size_t first, const float* features, float* out) {
  constexpr int kStep = kLanes * (Rows * Clips > 6 ? 1 : Rows * Clips > 1 ? 2 : 4);
  const std::size_t size = task.size;
  const float* weights = task.weights + first * size;
  Floats<kStep> sums[Rows][Clips];
  for (auto& row : sums) {
    for (auto& sum : row) sum.setZero();
  }
  std::size_t done = 0;
  for (; done + kStep <= size; done += kStep) {
    const Columns<kStep> at{done};
    for (int clip = 0; clip < Clips; ++clip) {
      for (int row = 0; row < Rows; ++row) {
        sums[row][clip] += at(weights + row * size) * at(features + clip * size);
      }
    }
  }
  for (int row = 0; row < Rows; ++row) {
    for (int clip = 0; clip < Clips; ++clip) {
      float sum = task.bias[first + row] + sums[row][clip].sum();
      for (std::size_t i = done; i < size; ++i) {
        sum += weights[row * size + i] * features[clip * size + i];
      }
      out[clip * task.rows + first + row] = sum;
    }
  }
}

template <int Rows, int Clips>
void score_clips(Scoring task, const float* features, float* out) {
  std::size_t row = 0;
  for (; row + Rows <= task.rows; row += Rows) score_tile<Rows, Clips>(task, row, features, out);
  for (; row < task.rows; ++row) score_tile<1, Clips>(task, row, features, out);
}

}  // namespace

template <>
void linear_scores<kIsa>(const float* weights, const float* bias, std::size_t rows,
                         const float* features, std::size_t clips, std::size_t size, float* out) {
  const Scoring task{weights, bias, rows, size};
  std::size_t clip = 0;
  for (; clip + kClipsPerPass <= clips; clip += kClipsPerPass) {
    score_clips<3, kClipsPerPass>(task, features + clip * size, out + clip * rows);
  }
  for (; clip < clips; ++clip) score_clips<5, 1>(task, features + clip * size, out + clip * rows);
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
