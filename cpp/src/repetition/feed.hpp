#pragma once

#include <optional>
#include <span>
#include <vector>

#include "skeleton/hands.hpp"
#include "skeleton/intake.hpp"

namespace anyview::repetition {

/// Cleans one source's skeletons one at a time, in 2D or 3D as the first of them is. A joint that
/// is lost keeps its last place on the body, however long for, since a jump would be a movement.
class Feed {
 public:
  explicit Feed(const Body& body);

  /// Lets a whole recording tell whether there is depth, which one frame does less surely.
  void settle(const Clip& recording);
  /// A frame as valid 3D joints, or none if it shows nobody. It borrows from the feed.
  std::optional<Clip> admit(const Clip& frame);
  /// The body's joints in an admitted frame. Valid until the next call.
  const float* clean(const Clip& frame);
  /// For skeletons of another source.
  void restart();

 private:
  const Body* body_;
  std::optional<Intake> intake_;
  /// The body's joints in the new frame, and in the last with its gaps filled.
  std::vector<float> room_, row_, last_;
  bool has_last_ = false;
  HandWeigher hands_;
};

}  // namespace anyview::repetition
