#pragma once

#include <cstddef>

#include "support/dispatch.hpp"

// A matrix is 4 x 4, row by row. A twist is a rotation vector, then the translation's part.
namespace anyview::kernels {

template <Isa>
void se3_exp(const float* twists, std::size_t count, float* matrices);

template <Isa>
void se3_log(const float* matrices, std::size_t count, float* twists);

/// a exp(share log(a⁻¹ b))
template <Isa>
void se3_interpolate(const float* a, const float* b, std::size_t count, float share, float* out);

/// For each ordered pair of bones (m, n), the logarithm of n's pose as seen from m, `share` of the
/// way on the group from the skeleton `row` to the skeleton `next`. Bone b ends at joint b + 1.
/// Writes components [first_component, 6) x bones m x the others from m + 1 on, wrapping round.
template <Isa>
void bone_pair_twists(const float* row, const float* next, float share, const int* parents,
                      std::size_t bones, std::size_t first_component, float* out);

}  // namespace anyview::kernels
