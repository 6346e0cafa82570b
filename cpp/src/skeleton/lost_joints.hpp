#pragma once

#include <span>

#include "skeleton/body.hpp"
#include "support/scratch.hpp"

namespace anyview {

/// Sensors write a lost joint as (0, 0, 0). This gives frames of the body's layout with NaN in
/// their place, or `joints` itself if none is lost. A joint of the trunk that never leaves the
/// origin, and has the body around it, is not lost: the skeletons are centred on it. One frame is
/// enough to judge by.
std::span<const float> mark_lost_joints(std::span<const float> joints, const Body& body,
                                        Scratch& scratch);

}  // namespace anyview
