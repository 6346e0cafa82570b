#include "skeleton/sight.hpp"

#include <algorithm>
#include <cmath>

#include "skeleton/gaps.hpp"
#include "skeleton/hands.hpp"
#include "skeleton/vector.hpp"

namespace anyview {
namespace {

constexpr float kSeen = 0.3f;
constexpr std::size_t kFramesLookedAt = 12;
/// An adult's torso length and hip width, in shoulder widths.
constexpr float kTorso = 1.4f, kHips = 0.55f;

}  // namespace

bool is_seen(const Clip& clip, std::size_t frame, const Body& body, int joint) {
  return std::ranges::all_of(body.sources[joint], [&](int source) {
    const std::size_t at = frame * body.layout_joints + source;
    return !is_empty_frame(&clip.joints[3 * at], 3) &&
           (clip.confidence.empty() || clip.confidence[at] >= kSeen);
  });
}

bool shows(const Clip& clip, const Body& body, std::span<const int> part) {
  if (body.carries_hands() && !part.empty() && part[0] >= body.hands[0]) {
    return shows_a_hand(clip, body);
  }
  const std::size_t frames = clip.times.size();
  int balance = 0;
  for (std::size_t k = 0; k < frames; k += frames / kFramesLookedAt + 1) {
    const auto seen = [&](int joint) { return is_seen(clip, k, body, joint); };
    if (std::ranges::any_of(part, seen)) {
      ++balance;
    } else if (seen(body.torso.left_shoulder) || seen(body.torso.right_shoulder) ||
               (body.carries_hands() && std::ranges::any_of(body.hands, seen))) {
      --balance;
    }
  }
  return balance >= 0;
}

bool stand_in_for_hips(Curve curve, const Body& body, float* rows) {
  const auto [left_hip, right_hip, left, right] = body.torso;
  if (!fill_joint(curve, rows, left) || !fill_joint(curve, rows, right)) return false;
  // The head says where up is. It nods and turns, so only its mean place counts.
  Vector up = {};
  float width = 0;
  for (const float* row = rows; row < rows + curve.size(); row += curve.width) {
    const Vector neck = 0.5f * (joint_of(row, left) + joint_of(row, right));
    width += (joint_of(row, left) - joint_of(row, right)).length() / float(curve.frames);
    for (const int joint : body.head) {
      if (!is_missing(row + 3 * joint)) up = up + (joint_of(row, joint) - neck);
    }
  }
  for (float* row = rows; row < rows + curve.size(); row += curve.width) {
    const Vector across = joint_of(row, left) - joint_of(row, right);
    const Vector centre = joint_of(row, right) + 0.5f * across - kTorso * width * up.unit();
    centre.store(row);
    (centre + 0.5f * kHips * across).store(row + 3 * left_hip);
    (centre - 0.5f * kHips * across).store(row + 3 * right_hip);
  }
  return true;
}

}  // namespace anyview
