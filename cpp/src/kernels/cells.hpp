#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/curve.hpp"
#include "support/dispatch.hpp"

namespace anyview::kernels {

/// The means of `cells` equal stretches of time, with straight lines between the frames.
template <Isa>
void average_cells(Curve curve, std::size_t cells, float* out);

/// Each of `count` landmarks lies midway between two `joints`. It reads and writes one value past
/// the last row.
template <Isa>
void place_landmarks(Curve curve, const std::int32_t* joints, std::size_t count, float* out);

}  // namespace anyview::kernels
