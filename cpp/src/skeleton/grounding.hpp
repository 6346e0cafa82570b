#pragma once

#include <limits>

#include "anyview/clip.hpp"
#include "skeleton/body.hpp"
#include "skeleton/vector.hpp"

namespace anyview {

/// What a model expects of skeletons.
struct Habits {
  /// That they are 2D keypoints.
  bool flat = false;
  /// That they say which way is up.
  bool needs_up = false;
  /// That those from video have their hips at the origin, and not at their height.
  bool drops_rise = false;
  /// That they stand on their feet.
  bool grounds = false;
  /// As for Cleaning.
  bool keeps_hidden_limbs = false;
};

/// Gives the body the height that a model expects. Pose networks centre every frame on the hips, so
/// a squat lifts the feet. This keeps the lower ankle at its first height instead.
class Grounding {
 public:
  /// The clip itself, or a copy in `room`, which may be where its joints are. Frames must come in
  /// order. The first one that is not centred ends the work.
  Clip take(const Clip& clip, const Body& body, const Habits& habits, float* room);

 private:
  void follow(const Clip& clip, std::size_t frame, const Body& body, const Habits& habits);

  bool centred_ = true;
  Vector up_ = {};
  float floor_ = std::numeric_limits<float>::quiet_NaN(), lift_ = 0, rise_ = 0;
};

}  // namespace anyview
