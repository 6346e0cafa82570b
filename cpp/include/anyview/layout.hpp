#pragma once

#include <string>
#include <vector>

namespace anyview {

/// What the joints of a skeleton are, and how they connect.
struct Layout {
  std::string name;
  /// The joints, in the order of a frame's rows.
  std::vector<std::string> names;
  /// Each joint's parent. The tree starts at "hip_centre", which, like "shoulder_centre", is
  /// derived where `names` lacks it. Any other joint with an empty parent is not described.
  std::vector<std::string> parents;
  /// Left and right joints in turn.
  std::vector<std::string> pairs;
  /// Left hip, right hip, left shoulder, right shoulder.
  std::vector<std::string> torso;
};

}  // namespace anyview
