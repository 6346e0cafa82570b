#pragma once

#include <array>
#include <utility>
#include <vector>

#include "anyview/layout.hpp"

namespace anyview {

/// What the tracker needs to know of an estimator's layout, as positions among its joints.
struct Build {
  /// Throws InputError if the layout has no torso.
  explicit Build(const Layout& layout);

  using Pair = std::pair<std::size_t, std::size_t>;

  std::size_t joints;
  /// The left and right hip, and the left and right shoulder.
  std::array<std::size_t, 4> torso;
  /// Shoulders to wrists and hips to ankles, which faces and fingers would otherwise outvote.
  std::vector<std::size_t> limbs;
  /// Left and right joints, and those of them below the hips.
  std::vector<Pair> twins, twins_in_legs;
  /// The thighs and shins.
  std::vector<Pair> leg_bones;
};

}  // namespace anyview
