#pragma once

#include <cstddef>

#include "kernels/dispatch.hpp"

namespace anyview::kernels {

/// out = weights features + bias, for `rows` rows of `size` weights.
template <Isa>
void linear_scores(const float* weights, const float* bias, std::size_t rows, const float* features,
                   std::size_t size, float* out);

template <Isa>
float squared_distance(const float* a, const float* b, std::size_t size);

}  // namespace anyview::kernels
