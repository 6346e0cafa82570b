#pragma once

// Quick looks for the signs of a sensor's glitches, so that clean clips need no closer one.

#include <cstddef>

#include "support/dispatch.hpp"

namespace anyview::kernels {

template <Isa>
bool has_zero(const float* values, std::size_t count);

/// The first i from `first` on where (at[i] - before[i]) * (at[i] - after[i]) > limit, or `count`.
template <Isa>
std::size_t find_reversal(const float* before, const float* at, const float* after,
                          std::size_t first, std::size_t count, float limit);

}  // namespace anyview::kernels
