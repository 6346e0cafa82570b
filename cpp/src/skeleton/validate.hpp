#pragma once

#include <cstddef>
#include <span>

#include "anyview/clip.hpp"

namespace anyview {

/// Throws unless the times are finite and in order.
void validate_times(std::span<const double> times);

/// Throws if a coordinate is infinite or absurd. Returns whether all of them are given.
bool validate_coordinates(std::span<const float> coordinates);

/// Throws unless this is a well-formed clip of so many joints. Returns whether it has no NaN.
bool validate(const Clip& clip, std::size_t joints);

}  // namespace anyview
