#pragma once

#include <span>

#include "kernels/curve.hpp"
#include "skeleton/body.hpp"

namespace anyview {

/// From the middle of the hips to the middle of the shoulders, in one frame.
float torso_length(const float* row, const Body& body);

/// The axes of the torso's mean pose over the curve.
kernels::Axes torso_axes(Curve curve, const Body& body);

/// Puts the hip centre at the origin, and gives the bone that ends at joint j the length
/// lengths[j], keeping its direction.
Curve normalise(Curve curve, const Body& body, std::span<const float> lengths, float* out);

/// Rotates the whole curve once, so that the torso of its start has its left along +x and its up
/// along +y. `out` may be the curve's own rows.
Curve align(Curve curve, const Body& body, float* out);

/// Both of the above in one pass.
Curve normalise_and_align(Curve curve, const Body& body, std::span<const float> lengths,
                          float* out);

/// Turns each frame about the body's mean axis from legs to shoulders, which becomes +y, so that
/// the hips lie along +x. `out` may be the curve's own rows.
Curve face_front(Curve curve, const Body& body, float* out);

}  // namespace anyview
