#pragma once

#include <cstddef>
#include <cstdint>

#include "support/dispatch.hpp"

namespace anyview::kernels {

/// So many clips share each pass over the weights, which takes longer than the arithmetic.
constexpr std::size_t kClipsPerPass = 4;

/// out = features weights' + bias, for `clips` rows of features and `rows` rows of `size` weights.
template <Isa>
void linear_scores(const float* weights, const float* bias, std::size_t rows, const float* features,
                   std::size_t clips, std::size_t size, float* out);

/// Weights in half precision, as multiples of `unit`. The baseline has no kernels for them.
struct Halves {
  const std::uint16_t* values;
  float unit;
};

/// Returns the unit.
template <Isa>
float round_to_halves(const float* weights, std::size_t count, std::uint16_t* out);

template <Isa>
void half_scores(Halves weights, const float* bias, std::size_t rows, const float* features,
                 std::size_t clips, std::size_t size, float* out);

constexpr std::size_t kUnitsPerBlock = 64;

/// The sum of a block of rectified units over two `rows` of `size` values. `weights` is (size, then
/// the bias) x kUnitsPerBlock.
template <Isa>
void rectified_sums(const float* weights, const float* rows, std::size_t size, float* out);

template <Isa>
float squared_distance(const float* a, const float* b, std::size_t size);

/// Multiplies the values by length / sqrt(their squared norm + floor).
template <Isa>
void rescale(float* values, std::size_t size, float length, float floor);

}  // namespace anyview::kernels
