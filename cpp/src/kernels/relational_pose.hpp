#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/curve.hpp"
#include "support/dispatch.hpp"

namespace anyview::kernels {

/// The instants at which a clip is looked at.
constexpr int kSteps = 16;

/// The points that stand for any layout: three central ones, then the left side, then the right.
enum Landmark { kHips, kNeck, kHead, kShoulder, kElbow, kHand, kHip, kKnee, kAnkle };
constexpr int kSide = 6, kLandmarks = 15;
constexpr int kLandmarkParents[kLandmarks] = {0, 0, 1, 1, 3, 4, 0, 6, 7, 1, 9, 10, 0, 12, 13};

/// Each landmark's x, y and z at every step. The hips hold the body's travel, and the other
/// landmarks are measured from the hips.
struct alignas(64) Paths {
  float values[kLandmarks][3][kSteps];
};

/// The means of `cells` equal stretches of time, with straight lines between the frames.
template <Isa>
void average_cells(Curve curve, std::size_t cells, float* out);

/// Each landmark lies midway between two `joints`. It reads and writes one value past the last row.
template <Isa>
void place_landmarks(Curve curve, const std::int32_t* joints, float* out);

/// Puts the paths in the body's own unit and axes: x to its left, y up and z forward, on average
/// over the clip. Returns the factor by which they were scaled.
template <Isa>
float orient(Paths& paths);

/// Swaps left and right in oriented paths.
template <Isa>
void mirror(Paths& paths);

}  // namespace anyview::kernels
