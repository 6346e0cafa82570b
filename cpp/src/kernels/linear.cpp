#include "kernels/linear.hpp"

#include "kernels/lanes.hpp"

namespace anyview::kernels {
namespace {

/// Several rows at a time, so that the features are read once for all of them.
template <int Rows>
void score_rows(const float* weights, const float* bias, const float* features, std::size_t size,
                float* out) {
  using Pair = Columns<2 * kLanes>;
  Pair::Values sums[Rows];
  for (auto& sum : sums) sum.setZero();
  std::size_t done = 0;
  for (; done + 2 * kLanes <= size; done += 2 * kLanes) {
    const Pair at{done};
    for (int row = 0; row < Rows; ++row) sums[row] += at(weights + row * size) * at(features);
  }
  for (int row = 0; row < Rows; ++row) {
    float sum = bias[row] + sums[row].sum();
    for (std::size_t i = done; i < size; ++i) sum += weights[row * size + i] * features[i];
    out[row] = sum;
  }
}

}  // namespace

template <>
void linear_scores<kIsa>(const float* weights, const float* bias, std::size_t rows,
                         const float* features, std::size_t size, float* out) {
  std::size_t row = 0;
  for (; row + 5 <= rows; row += 5)
    score_rows<5>(weights + row * size, bias + row, features, size, out + row);
  for (; row < rows; ++row) {
    const float* own = weights + row * size;
    out[row] = bias[row] + sum_over(size, [&](auto at) { return (at(own) * at(features)).eval(); });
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
