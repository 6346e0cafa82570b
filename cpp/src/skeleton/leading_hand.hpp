#pragma once

#include <array>
#include <limits>

#include "anyview/clip.hpp"
#include "skeleton/body.hpp"
#include "skeleton/vector.hpp"

namespace anyview {

/// Picks from one person's frames with two hands the one that gestures, for a model of one hand.
/// That is the hand that is lifted, or the busier of two. It keeps the lead while it is about as
/// good.
class LeadingHand {
 public:
  /// The body must carry hands, and outlive this.
  explicit LeadingHand(const Body& body);

  std::size_t layout_joints() const { return body_->layout_joints; }

  /// Takes the next frame, `frame` of a valid clip in the body's layout. Writes kHandJoints x 3
  /// joints and kHandJoints confidences, which are NaN and 0 if no hand is seen.
  void take(const Clip& clip, std::size_t frame, float* joints, float* confidence);

 private:
  struct Hand {
    /// Running means: of its wrist and its tips, and of how far they are from those in palms.
    std::array<Vector, 6> places = {};
    float activity = 0;
    double seen = -std::numeric_limits<double>::infinity();
  };

  /// Moves a hand on to a frame that shows it, and tells how much it deserves to lead.
  float follow(int side, const Clip& clip, std::size_t frame);

  const Body* body_;
  std::array<Hand, 2> hands_;
  int leader_ = 1;
  /// A hand that takes over goes on from where the other was, since a leap would be a swipe.
  Vector shift_ = {};
};

}  // namespace anyview
