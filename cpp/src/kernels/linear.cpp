#include "kernels/linear.hpp"

#include "kernels/lanes.hpp"

namespace anyview::kernels {

template <>
void linear_scores<kIsa>(const float* weights, const float* bias, std::size_t rows,
                         const float* features, std::size_t size, float* out) {
  for (std::size_t row = 0; row < rows; ++row, weights += size) {
    out[row] =
        bias[row] + sum_over(size, [&](auto at) { return (at(weights) * at(features)).eval(); });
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
