#pragma once

#include <optional>
#include <span>

namespace anyview {

/// The axis that points against gravity. It need only be roughly right.
enum class Up { unknown, x, y, z, minus_x, minus_y, minus_z };

/// One person's skeletons over time. It borrows its arrays.
struct Clip {
  /// frames x joints x 3 in any unit, or frames x joints x 2 with x right and y down. NaN marks a
  /// missing joint. So do zeros, except for a root that is always there.
  std::span<const float> joints;
  /// Seconds, one per frame, never decreasing. Of frames that share a time, the first counts.
  std::span<const double> times;
  /// Empty, or frames x joints in [0, 1].
  std::span<const float> confidence = {};
  Up up = Up::unknown;
  /// Confirms times that are mostly a second or more apart. Otherwise they are refused, since they
  /// look like milliseconds.
  bool sparse = false;
  /// Whether the third coordinate is a depth. If this is empty, the joints tell.
  std::optional<bool> has_depth = {};
};

/// Two people with the same times and in one space. Their order does not matter.
struct Scene {
  // Not an aggregate, or `{joints, times}` could mean a scene as well as a clip.
  Scene(const Clip& one, const Clip& other) : first(one), second(other) {}
  Clip first, second;
};

}  // namespace anyview
