#pragma once

#include <span>

#include "kernels/curve.hpp"
#include "skeleton/body.hpp"

namespace anyview {

/// The number of ordered pairs of different bones.
inline std::size_t bone_pairs(const Body& body) { return (body.size() - 1) * (body.size() - 2); }

/// The body's curve in the Lie algebra of SE(3), resampled on the group at the times `at`.
/// Writes times x components [first_component, 6) x bone pairs.
void bone_pair_curve(Curve curve, const Body& body, std::span<const double> at,
                     std::size_t first_component, float* out);

}  // namespace anyview
