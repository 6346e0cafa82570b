#pragma once

#include <cstddef>

#include "support/dispatch.hpp"

namespace anyview::kernels {

/// Writes a_rows x b_rows squared distances between rows of `width` numbers.
template <Isa>
void squared_distances(const float* a, std::size_t a_rows, const float* b, std::size_t b_rows,
                       std::size_t width, float* out);

/// Fourier magnitudes of a curve, its halves and its quarters: 7 x bins x width.
/// `waves` holds bins x frames x (cosine, sine). With `root`, it writes their square roots.
template <Isa>
void fourier_pyramid(const float* const* rows, std::size_t frames, std::size_t width,
                     const float* waves, std::size_t bins, bool root, float* out);

}  // namespace anyview::kernels
