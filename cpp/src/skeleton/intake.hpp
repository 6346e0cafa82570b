#pragma once

#include "skeleton/depth.hpp"
#include "skeleton/grounding.hpp"

namespace anyview {

/// What a model's training clips were like.
struct Habits {
  /// They were 2D keypoints.
  bool flat = false;
  /// Their hips moved through the room.
  bool travels = false;
};

/// Gives one source's skeletons the three coordinates that a model works on. A model of 2D
/// keypoints gets a depth of zero, and sees 3D skeletons as a level camera would. Any other
/// refuses skeletons without depth. The first body decides for all that follow.
class Intake {
 public:
  Intake(const Body& body, Habits habits) : body_(&body), habits_(habits) {}

  /// The first half of take(), which judges depth alone.
  Clip with_depth_of_model(const Clip& clip, float* room);

  /// The result borrows from the clip, and from `room`, which has room_for(its frames) floats.
  Clip take(const Clip& clip, float* room);
  std::size_t room_for(std::size_t frames) const {
    return habits_.flat || habits_.travels ? 4 * frames * body_->layout_joints : 0;
  }

  bool is_flat() const { return habits_.flat; }

  /// For skeletons of another source.
  void restart() { third_.reset(), grounding_ = {}; }

 private:
  const Body* body_;
  Habits habits_;
  Grounding grounding_;
  std::optional<ThirdColumn> third_;
  int line_of_sight_ = 2;
};

}  // namespace anyview
