#pragma once

#include <array>

#include "anyview/clip.hpp"
#include "kernels/curve.hpp"
#include "skeleton/body.hpp"
#include "skeleton/vector.hpp"

namespace anyview {

/// The unit vector of an axis, or zero if it is unknown.
Vector vertical_of(Up up);

/// The body's angle to the vertical in degrees, as a clip starts and as it ends. NaN if unknown.
using Posture = std::array<float, 2>;

Posture posture_of(Curve curve, const Body& body, Up up);

}  // namespace anyview
