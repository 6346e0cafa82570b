#pragma once

#include <limits>

#include "anyview/clip.hpp"
#include "skeleton/body.hpp"
#include "skeleton/vector.hpp"

namespace anyview {

/// Pose networks centre every frame on the hips, so a squat lifts the feet. For a model of
/// skeletons that move through a room, this keeps the lower ankle at its first height instead.
class Grounding {
 public:
  /// The clip itself, or a copy in `room`, which may be where its joints are. Frames must come in
  /// order. The first one that is not centred ends the work.
  Clip take(const Clip& clip, const Body& body, float* room);

 private:
  void follow(const Clip& clip, std::size_t frame, const Body& body);

  bool centred_ = true;
  Vector up_ = {};
  float floor_ = std::numeric_limits<float>::quiet_NaN(), lift_ = 0;
};

}  // namespace anyview
