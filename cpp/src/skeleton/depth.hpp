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

/// Gives one source's skeletons the three coordinates that a model works on. A model of 2D
/// keypoints gets a depth of zero, and sees 3D skeletons as a level camera would. Any other
/// refuses skeletons without depth. The first body decides for all that follow.
class Intake {
 public:
  Intake(const Body& body, bool flat) : body_(&body), flat_(flat) {}

  /// The result borrows from the clip, and from `room`, which has room_for(its frames) floats.
  Clip take(const Clip& clip, float* room);
  std::size_t room_for(std::size_t frames) const {
    return flat_ ? 4 * frames * body_->layout_joints : 0;
  }

  /// For skeletons of another source.
  void restart() { third_.reset(); }

 private:
  const Body* body_;
  bool flat_;
  std::optional<ThirdColumn> third_;
  int line_of_sight_ = 2;
};

}  // namespace anyview
