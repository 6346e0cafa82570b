#include "skeleton/leading_hand.hpp"

#include <algorithm>

#include "skeleton/gaps.hpp"
#include "skeleton/hands.hpp"
#include "support/require.hpp"

namespace anyview {
namespace {

/// Seconds: of the running means, and for which a leader that is lost is waited for.
constexpr double kRecent = 0.3;
/// Merit is a hand's lift, and up to this much for moving by half a palm or more.
constexpr float kForMoving = 0.5f, kToTakeOver = 0.25f, kUnseen = -1;

}  // namespace

LeadingHand::LeadingHand(const Body& body) : body_(&body) {
  require(body.carries_hands(), "the layout has no two hands to choose from");
}

float LeadingHand::follow(int side, const Clip& clip, std::size_t frame) {
  const int wrist = body_->hands[side];
  const float* row = &clip.joints[3 * frame * body_->layout_joints];
  const auto at = [&](int joint) { return joint_of(row, body_->sources[wrist + joint][0]); };
  Hand& hand = hands_[side];
  const double pause = clip.times[frame] - hand.seen;
  const float kept = pause < 0 || pause > kRecent ? 0 : float(std::exp(-pause / kRecent));
  float farthest = 0;
  for (int i = 0; i < std::ssize(hand.places); ++i) {
    const Vector way = hand.places[i] - at(4 * i);
    if (std::isnan(way.dot(way))) continue;
    hand.places[i] = at(4 * i) + kept * way;
    farthest = std::max(farthest, kept * way.length());
  }
  const float moving = std::fmin(2 * farthest / (at(9) - at(0)).length(), 1.f);
  hand.activity = std::max(moving, kept * hand.activity);
  hand.seen = clip.times[frame];
  return lift_of(row, *body_, wrist, clip.up) + kForMoving * hand.activity;
}

void LeadingHand::take(const Clip& clip, std::size_t frame, float* joints, float* confidence) {
  float merits[2];
  for (const int side : {0, 1}) {
    const bool is_seen = sees_hand(clip, frame, *body_, body_->hands[side]);
    merits[side] = is_seen ? follow(side, clip, frame) : kUnseen;
  }
  const double lost = clip.times[frame] - hands_[leader_].seen;
  const bool is_awaited = merits[leader_] == kUnseen && lost < kRecent;
  if (!is_awaited && merits[1 - leader_] > merits[leader_] + kToTakeOver) {
    if (std::isfinite(lost))
      shift_ = shift_ + hands_[leader_].places[0] - hands_[1 - leader_].places[0];
    leader_ = 1 - leader_;
  }
  for (int joint = 0; joint < kHandJoints; ++joint) {
    const std::size_t at =
        frame * body_->layout_joints + body_->sources[body_->hands[leader_] + joint][0];
    const bool is_given = merits[leader_] != kUnseen && !is_empty_frame(&clip.joints[3 * at], 3);
    constexpr float kMissing = std::numeric_limits<float>::quiet_NaN();
    (is_given ? joint_of(&clip.joints[3 * at], 0) + shift_ : Vector{kMissing, kMissing, kMissing})
        .store(joints + 3 * joint);
    confidence[joint] = !is_given ? 0 : clip.confidence.empty() ? 1 : clip.confidence[at];
  }
}

}  // namespace anyview
