#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/channels.hpp"
#include "kernels/curve.hpp"
#include "support/dispatch.hpp"

namespace anyview::kernels {

// Here time runs along the vectors, so that nothing is summed across one.

/// A clip is first averaged over this many equal stretches, whatever its frame rate and pace.
constexpr int kCells = 32;

/// One coordinate in each cell, between zeros that are there to be read.
struct alignas(64) Cells {
  float before[16], values[kCells];
};

/// Writes each of the curve's columns, as its means in the cells, with straight lines between the
/// frames. `room` holds kCells rows of the curve, and 16 values.
template <Isa>
void average_cells(Curve curve, float* room, Cells* out);

/// The smoothed coordinates of `count` landmarks, each midway between two `joints`. It writes one
/// more `Cells`, for its zeros, and needs as many in `room`.
template <Isa>
void smooth_landmarks(const Cells* columns, const std::int32_t* joints, std::size_t count,
                      Cells* room, Cells* out);

/// The squared lengths of the steps from each cell to the next.
struct CellSteps {
  float whole[kCells];
  /// With each person's landmarks measured from their first.
  float of_pose[kCells];
};
template <Isa>
void measure_steps(const Cells* landmarks, std::size_t people, std::size_t each, CellSteps& out);

/// Writes a row of kSteps values for each of `count` coordinates, at these times in cells.
template <Isa>
void sample_cells(const Cells* coordinates, std::size_t count, const double* at, float* out);

}  // namespace anyview::kernels
