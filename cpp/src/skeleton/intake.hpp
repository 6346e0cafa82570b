#pragma once

#include "skeleton/depth.hpp"
#include "skeleton/grounding.hpp"

namespace anyview {

/// Gives one source's skeletons the three coordinates that a model works on. A model of 2D
/// keypoints gets a depth of zero, and sees 3D skeletons as a level camera would. Any other
/// refuses skeletons without depth. The first body decides for all that follow.
class Intake {
 public:
  /// `travels` is whether the hips moved through the room in its training clips.
  Intake(const Body& body, bool flat, bool travels)
      : body_(&body), flat_(flat), travels_(travels) {}

  /// The result borrows from the clip, and from `room`, which has room_for(its frames) floats.
  Clip take(const Clip& clip, float* room);
  std::size_t room_for(std::size_t frames) const {
    return flat_ || travels_ ? 4 * frames * body_->layout_joints : 0;
  }

  /// For skeletons of another source.
  void restart() { third_.reset(), grounding_ = {}; }

 private:
  Clip with_depth_of_model(const Clip& clip, float* room);

  const Body* body_;
  bool flat_, travels_;
  Grounding grounding_;
  std::optional<ThirdColumn> third_;
  int line_of_sight_ = 2;
};

}  // namespace anyview
