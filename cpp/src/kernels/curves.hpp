#pragma once

#include <cstddef>

#include "kernels/curve.hpp"
#include "support/dispatch.hpp"

namespace anyview::kernels {

/// Triweight average of the frames within `radius` seconds.
template <Isa>
void smooth(Curve curve, double radius, float* out);

/// Central differences, one-sided at the ends, per `unit` seconds.
template <Isa>
void differentiate(Curve curve, double unit, float* out);

/// The squared length of each of the frames - 1 steps.
template <Isa>
void squared_steps(Curve curve, float* out);

/// For a curve of joints, each measured from joint 0: every frame's squared distance from one.
template <Isa>
void squared_pose_distances(Curve curve, std::size_t from, float* out);

/// One row of the factored system for a spline's second derivatives m, given values y:
/// m[k] = before (y[k-1] - y[k]) + after (y[k+1] - y[k]) - lower m[k-1], then -= upper m[k+1].
struct SplineKnot {
  float before, after, lower, upper;
};

/// A point of the spline: weights of y and m at knots `first` and `first + 1`.
struct SplinePoint {
  std::size_t first;
  float y0, y1, m0, m1;
};

/// Needs two frames or more. `moments` is working memory of the curve's size.
template <Isa>
void sample_spline(Curve curve, const SplineKnot* knots, const SplinePoint* points,
                   std::size_t count, float* moments, float* out);

}  // namespace anyview::kernels
