#pragma once

#include <span>

#include "kernels/curve.hpp"
#include "support/scratch.hpp"

namespace anyview {

/// The curve's repetitions, each of which leaves the first pose and returns to it. They count
/// only if there are several, all alike but for a share of `strays`; otherwise the curve itself is
/// the one repetition.
std::span<Curve> repetitions(Curve curve, float strays, Scratch& scratch);

struct Excursion {
  /// When the curve is farthest from its first pose, and how far, in sizes of that pose.
  double turn;
  float reach;
  /// The share of that way at which it ends.
  float rest;
};
Excursion excursion_of(Curve curve, Scratch& scratch);

/// The curve without the idle time at its ends, but for `margin` times the length of the rest.
Curve without_idle_ends(Curve curve, double margin, Scratch& scratch);

}  // namespace anyview
