#include "skeleton/intake.hpp"

#include <algorithm>

#include "anyview/error.hpp"
#include "skeleton/validate.hpp"
#include "support/require.hpp"

namespace anyview {
namespace {

/// Without `up`, the first torso tells.
Up upright_in(const Clip& clip, const Body& body) {
  if (clip.up != Up::unknown) return clip.up;
  for (std::size_t row = 0; row < clip.joints.size(); row += 3 * body.layout_joints) {
    const auto at = [&](int joint) { return joint_of(&clip.joints[row], body.sources[joint][0]); };
    const Vector rise = at(body.torso.left_shoulder) - at(body.torso.left_hip);
    if (std::abs(rise.z) > 0.8f * rise.length()) return rise.z > 0 ? Up::z : Up::minus_z;
    if (rise.length() > 0) return rise.y > 0 ? Up::y : Up::minus_y;
  }
  return Up::y;
}

}  // namespace

Clip Intake::take(const Clip& clip, float* room) {
  return grounding_.take(with_depth_of_model(clip, room), *body_, habits_, room);
}

void Intake::require_up(Up up) const {
  require(up != Up::unknown || !habits_.needs_up,
          "the model has an action that is not upright, so it must know which way is up; pass "
          "the axis that points against gravity, such as up=\"y\" (\"-y\" for MediaPipe's "
          "landmarks, Up::y in C++), or write it into a skeleton file with anyview pose --up");
}

Clip Intake::with_depth_of_model(const Clip& clip, float* room) {
  const std::size_t points = clip.times.size() * body_->layout_joints;
  const std::size_t columns = points > 0 && clip.joints.size() == 2 * points ? 2 : 3;
  Clip taken = clip;
  if (columns == 3) {
    validate_sizes(clip, body_->layout_joints);
    if (!third_) {
      third_ = clip.has_depth ? (*clip.has_depth ? ThirdColumn::depth : ThirdColumn::useless)
                              : third_column(clip.joints, *body_, clip.up);
      if (habits_.flat) upright_ = upright_in(clip, *body_);
    }
  }
  const bool has_depth = columns == 3 && third_.value_or(ThirdColumn::depth) == ThirdColumn::depth;
  if (has_depth) require_up(clip.up);
  if (!habits_.flat) {
    if (has_depth) return clip;
    restart();
    throw InputError(
        "these keypoints have no depth (a third column of confidence, or in another unit than x "
        "and y, is none), but the model was trained in 3D; train one on 2D keypoints");
  }

  const int line_of_sight = has_depth && (upright_ == Up::z || upright_ == Up::minus_z) ? 1 : 2;
  float* joints = room;
  for (std::size_t i = 0; i < points; ++i) {
    std::copy_n(&clip.joints[columns * i], columns, joints + 3 * i);
    joints[3 * i + line_of_sight] = 0;
  }
  taken.joints = {joints, 3 * points};
  if (clip.up == Up::unknown) taken.up = has_depth ? upright_ : Up::minus_y;
  if (columns == 3 && third_ == ThirdColumn::confidence && clip.confidence.empty()) {
    float* confidence = room + 3 * points;
    for (std::size_t i = 0; i < points; ++i) confidence[i] = clip.joints[3 * i + 2];
    taken.confidence = {confidence, points};
  }
  validate_sizes(taken, body_->layout_joints);
  return taken;
}

}  // namespace anyview
