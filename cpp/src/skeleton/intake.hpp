#pragma once

#include "skeleton/depth.hpp"
#include "skeleton/grounding.hpp"

namespace anyview {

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
  std::size_t room_for(std::size_t frames) const { return 4 * frames * body_->layout_joints; }

  /// Throws if `up` is unknown, and skeletons with depth cannot do without it.
  void require_up(Up up) const;
  bool is_flat() const { return habits_.flat; }

  /// For skeletons of another source.
  void restart() { third_.reset(), grounding_ = {}; }

 private:
  const Body* body_;
  Habits habits_;
  Grounding grounding_;
  std::optional<ThirdColumn> third_;
  /// For a flat model, the axis along which skeletons with depth stand.
  Up upright_ = Up::y;
};

}  // namespace anyview
