#pragma once

#include <optional>
#include <span>

#include "anyview/clip.hpp"
#include "skeleton/body.hpp"

namespace anyview {

enum class ThirdColumn {
  depth,
  confidence,
  /// It is constant, or in another unit than x and y.
  useless,
};

/// What the third of each joint's three numbers is, if any frame of the body's layout shows it.
std::optional<ThirdColumn> third_column(std::span<const float> joints, const Body& body, Up up);

}  // namespace anyview
