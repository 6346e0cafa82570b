#pragma once

#include <span>

#include "anyview/clip.hpp"
#include "kernels/curve.hpp"
#include "skeleton/axes.hpp"
#include "skeleton/body.hpp"
#include "support/scratch.hpp"

namespace anyview {

struct Cleaning {
  /// A joint counts as missing while its confidence is below this. If part of the torso never is
  /// more confident, the picture cuts the body off, and all guesses are kept: a hand that drops out
  /// of the picture is better guessed than held where it was last seen.
  float min_confidence = 0;
  /// Each bone's usual vector in the torso's axes, in torso lengths: body joints x 3. It stands in
  /// for a joint that is never seen. If empty, such a joint sits on its parent.
  std::span<const float> rest_bones = {};
  /// Body joints that count as never seen, whatever the clip holds.
  std::span<const int> hidden = {};
  /// Keeps a doubtful joint while its twin is trusted. Seen from the side, the body hides the far
  /// limbs, which a pose network doubts but guesses well.
  bool keeps_hidden_limbs = false;
  StreamClues stream = {};
  /// Leaves the axes as they are, for the caller to mend.
  bool keeps_axes = false;
  /// As skeleton/hands.hpp says.
  bool weighs_hands = false;
};

/// Picks the body's joints from a frame of its layout.
void select_body(const float* frame, const Body& body, float* out);

/// Validates a clip, and gives its body's joints with nothing missing and strictly increasing
/// times. Spikes are mended, and empty frames dropped. Throws NoPersonError if none is left.
Curve clean(const Clip& clip, const Body& body, const Cleaning& cleaning, Scratch& scratch);

}  // namespace anyview
