#pragma once

#include "kernels/curve.hpp"
#include "skeleton/body.hpp"

namespace anyview {

/// Puts a joint that leaps away for a single frame back between its neighbours in time. `rows` are
/// the curve's own, and may hold NaN.
void remove_spikes(Curve curve, const Body& body, float* rows);

}  // namespace anyview
