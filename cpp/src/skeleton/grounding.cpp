#include "skeleton/grounding.hpp"

#include <algorithm>
#include <cmath>

#include "skeleton/gaps.hpp"
#include "skeleton/posture.hpp"
#include "skeleton/sight.hpp"

namespace anyview {
namespace {

/// In torso lengths. A network's hips are not exactly at its origin.
constexpr float kCentred = 0.05f;
/// In torso lengths. The hips of anyview's own skeletons from video lie right above the origin.
constexpr float kOnTheAxis = 2e-4f;

}  // namespace

Clip Grounding::take(const Clip& clip, const Body& body, const Habits& habits, float* room) {
  if (!body.is_human || !(habits.grounds || habits.drops_rise)) return clip;
  const std::size_t width = 3 * body.layout_joints;
  Clip taken = clip;
  for (std::size_t k = 0; k < clip.times.size() && (centred_ || lift_ != rise_); ++k) {
    if (centred_) follow(clip, k, body, habits);
    if (lift_ == rise_ || is_empty_frame(&clip.joints[k * width], width)) continue;
    if (taken.joints.data() != room) std::ranges::copy(clip.joints, room);
    taken.joints = {room, clip.joints.size()};
    for (int joint = 0; joint < int(body.layout_joints); ++joint) {
      float* point = room + k * width + 3 * joint;
      if (is_origin(point) && joint != body.sources[0][0]) continue;  // It is lost, and stays so.
      (joint_of(point, 0) + (lift_ - rise_) * up_).store(point);
    }
  }
  return taken;
}

void Grounding::follow(const Clip& clip, std::size_t frame, const Body& body,
                       const Habits& habits) {
  const float* row = &clip.joints[frame * 3 * body.layout_joints];
  const auto at = [&](int joint) { return joint_of(row, body.sources[joint][0]); };
  const auto [left_hip, right_hip, left_shoulder, right_shoulder] = body.torso;
  const Vector hips = 0.5f * (at(left_hip) + at(right_hip));
  const Vector torso = 0.5f * (at(left_shoulder) + at(right_shoulder)) - hips;
  if (!(torso.length() > 0) || is_empty_frame(row + 3 * body.sources[left_hip][0], 3)) return;
  const bool is_filmed = clip.up == Up::y && !clip.confidence.empty() &&
                         std::hypot(hips.x, hips.z) < kOnTheAxis * torso.length();
  const bool has_risen = rise_ != 0 || std::abs(hips.y) > kCentred * torso.length();
  if (habits.drops_rise && is_filmed && has_risen) rise_ = hips.y;
  centred_ = (hips - Vector{0, rise_, 0}).length() < kCentred * torso.length();
  if (!centred_) return;
  if (up_.length() == 0) up_ = clip.up == Up::unknown ? torso.unit() : vertical_of(clip.up);

  const int left = body.next[body.next[left_hip]], right = body.next[body.next[right_hip]];
  const int seen = is_seen(clip, frame, body, left) + is_seen(clip, frame, body, right);
  const float height = std::fmin(at(left).dot(up_), at(right).dot(up_)) - rise_;
  if (!habits.grounds || seen + habits.keeps_hidden_limbs < 2) return;
  if (std::isnan(floor_)) floor_ = height;
  lift_ = floor_ - height;
}

}  // namespace anyview
