#pragma once

// Wherever poses are compared, a joint counts by how far it moves about the root. So hands are
// weighed first. A body's hand is magnified, or shrunk to nothing while it is unseen or rests. And
// without a body, the root is an anchor that stays behind, so that a hand's travel counts too.

#include <optional>
#include <vector>

#include "anyview/clip.hpp"
#include "kernels/curve.hpp"
#include "skeleton/body.hpp"
#include "skeleton/vector.hpp"

namespace anyview {

/// Makes a body's finger about as long as a limb. The tables of saved models rely on the number.
constexpr float kHandGain = 5;

/// How far a body's hand is lifted, in a frame of its layout: 0 while it hangs or lies in the lap,
/// and 1 from about the elbow's height up, or if its arm is not given.
float lift_of(const float* frame, const Body& body, int wrist, Up up);

/// Whether a frame of a valid clip gives any of a hand.
bool sees_hand(const Clip& clip, std::size_t frame, const Body& body, int wrist);

/// Whether either of a body's hands is seen and lifted for a fair part of a valid clip.
bool shows_a_hand(const Clip& clip, const Body& body);

/// Weighs any hands of a clean curve. `origins` gives each row's frame in the clip.
void weigh_hands(const Clip& clip, const std::size_t* origins, Curve curve, const Body& body,
                 float* rows);

/// The part of a weighed curve in which a hand is present, less its way in and its way out.
Curve stroke_of(Curve curve, const Body& body, Up up);

/// As `weigh_hands`, for one frame at a time, in which a lost hand has kept its last place.
class HandWeigher {
 public:
  explicit HandWeigher(const Body& body) : body_(&body), row_(body.width()) {}

  /// Takes the clean row of a frame. The result is valid until the next call.
  const float* weigh(const float* row, const Clip& frame);

 private:
  const Body* body_;
  std::vector<float> row_;
  std::optional<Vector> anchor_;
};

}  // namespace anyview
