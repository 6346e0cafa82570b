#pragma once

#include <cstddef>

#include "support/dispatch.hpp"

namespace anyview::kernels {

/// So many clips share each pass over the weights, which takes longer than the arithmetic.
constexpr std::size_t kClipsPerPass = 4;

/// out = features weights' + bias, for `clips` rows of features and `rows` rows of `size` weights.
template <Isa>
void linear_scores(const float* weights, const float* bias, std::size_t rows, const float* features,
                   std::size_t clips, std::size_t size, float* out);

template <Isa>
float squared_distance(const float* a, const float* b, std::size_t size);

/// Multiplies the values by length / sqrt(their squared norm + floor).
template <Isa>
void rescale(float* values, std::size_t size, float length, float floor);

}  // namespace anyview::kernels
