#pragma once

#include <string>
#include <vector>

namespace anyview {

/// What the joints of a skeleton are, and how they connect.
struct Layout {
  std::string name;
  /// The joints, in the order of a frame's rows.
  std::vector<std::string> names;
  /// Each joint's parent, or empty for the root and for joints that are not described.
  /// "hip_centre" and "shoulder_centre" are derived from the torso where `names` lacks them.
  std::vector<std::string> parents;
  /// Left and right joints in turn.
  std::vector<std::string> pairs;
  /// Left hip, right hip, left shoulder, right shoulder. Empty for a hand, a tool or the like.
  std::vector<std::string> torso;
};

}  // namespace anyview
