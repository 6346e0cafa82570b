#pragma once

#include <cstdint>
#include <span>

#include "kernels/curve.hpp"
#include "support/scratch.hpp"

// Dynamic time warping with squared Euclidean cost and no band. The curves' times are not used.
namespace anyview {

struct Match {
  std::int32_t a, b;
};

struct Alignment {
  double cost;
  /// From both first frames to both last ones. Of equal steps, the diagonal is taken.
  std::span<const Match> path;
};

Alignment dtw(Curve a, Curve b, Scratch& scratch);

/// For each frame of `onto`, points `rows` at the nearest of the curve's frames that match it.
void warp(Curve curve, Curve onto, const float** rows, Scratch& scratch);

/// The typical shape of `count` curves like `first` that follow one another in memory. Starting
/// from the one nearest their mean, each round warps them all onto it and takes the mean.
void nominal_curve(Curve first, std::size_t count, int rounds, std::size_t threads, float* out);

}  // namespace anyview
