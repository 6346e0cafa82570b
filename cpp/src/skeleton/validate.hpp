#pragma once

#include <cstddef>
#include <span>

#include "anyview/clip.hpp"

namespace anyview {

/// Tells seconds from milliseconds and frame numbers. Frames a second or more apart show no
/// movement, so a clock that mostly takes such steps counts something else.
class Steps {
 public:
  /// Allows so many more long steps. A stream needs some, since it may begin with its pauses.
  explicit Steps(std::ptrdiff_t allowance = 0) : lead_(allowance) {}
  explicit Steps(std::span<const double> times);

  void add(double step) { lead_ += step >= 1 ? -1 : step > 0; }
  bool are_seconds() const { return lead_ >= -1; }
  void require_seconds() const;

 private:
  /// The short steps less the long ones.
  std::ptrdiff_t lead_ = 0;
};

/// Throws unless the times are finite and in order.
void validate_times(std::span<const double> times);

/// Throws if a coordinate is infinite or absurd. Returns whether all of them are given.
bool validate_coordinates(std::span<const float> coordinates);

/// Throws unless the clip's arrays fit each other and so many joints.
void validate_sizes(const Clip& clip, std::size_t joints);

/// Throws unless this is a well-formed clip of so many joints. Returns whether it has no NaN.
bool validate(const Clip& clip, std::size_t joints);

}  // namespace anyview
