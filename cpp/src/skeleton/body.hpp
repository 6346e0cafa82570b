#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "anyview/layout.hpp"
#include "kernels/skeleton.hpp"

namespace anyview {

/// The wrist, and then four joints for each finger from the thumb on.
constexpr int kHandJoints = 21;

/// The joints that descriptors work on: a layout's tree, with the centres it lacks derived.
/// Joint 0 is the root, such as the hip centre, and every other joint comes after its parent.
struct Body {
  explicit Body(const Layout& layout);

  std::size_t size() const { return names.size(); }
  std::size_t width() const { return 3 * size(); }
  std::span<const int> below_hips() const { return std::span(legs).subspan(2); }
  bool is_hand() const { return !is_human && !hands.empty(); }
  bool carries_hands() const { return is_human && !hands.empty(); }

  std::size_t layout_joints;
  /// Whether the layout names a torso. If not, nothing is assumed of its anatomy.
  bool is_human;
  std::vector<std::string> names;
  /// Each joint lies midway between two joints of the layout, which are the same unless derived.
  std::vector<std::array<int, 2>> sources;
  std::vector<int> parents;
  /// The joint's first child, or the joint itself.
  std::vector<int> next;
  /// Negative if the tree has none.
  int nose;
  /// The joint on the other side, or the joint itself.
  std::vector<int> mirror;
  /// The four joints that give the axes.
  kernels::Torso torso;
  /// The hips and all that hangs from them.
  std::vector<int> legs;
  /// The joints above the neck, as far as the tree shows them.
  std::vector<int> head;
  /// The wrist of each hand that has fingers, left first. The hand's other joints follow it.
  std::vector<int> hands;
};

}  // namespace anyview
