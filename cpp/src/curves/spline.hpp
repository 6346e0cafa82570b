#pragma once

#include <span>

#include "kernels/curve.hpp"
#include "kernels/curves.hpp"
#include "support/scratch.hpp"

namespace anyview {

/// Where a time falls: `share` of the way from frame `first` to the next.
struct Place {
  std::size_t first;
  double share;
};

/// Times outside the curve fall on its ends. Needs two frames or more.
Place locate(Curve curve, double time);

/// Natural cubic-spline resampling, prepared once for curves that share their times and width.
class SplineSampler {
 public:
  SplineSampler(Curve like, std::span<const double> at, Scratch& scratch);

  /// Writes one row for each time in `at`.
  void sample(Curve curve, float* out) const;

 private:
  std::size_t count_;
  kernels::SplineKnot* knots_;
  kernels::SplinePoint* points_;
  float* moments_;
};

}  // namespace anyview
