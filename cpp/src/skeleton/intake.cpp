#include "skeleton/intake.hpp"

#include <algorithm>

#include "anyview/error.hpp"
#include "skeleton/validate.hpp"

namespace anyview {
namespace {

/// Without `up`, the first torso tells.
bool stands_along_z(const Clip& clip, const Body& body) {
  if (clip.up != Up::unknown) return clip.up == Up::z || clip.up == Up::minus_z;
  for (std::size_t row = 0; row < clip.joints.size(); row += 3 * body.layout_joints) {
    const auto at = [&](int joint) { return joint_of(&clip.joints[row], body.sources[joint][0]); };
    const Vector rise = at(body.torso.left_shoulder) - at(body.torso.left_hip);
    if (rise.length() > 0) return std::abs(rise.z) > 0.8f * rise.length();
  }
  return false;
}

}  // namespace

Clip Intake::take(const Clip& clip, float* room) {
  const Clip taken = with_depth_of_model(clip, room);
  return habits_.travels ? grounding_.take(taken, *body_, room) : taken;
}

Clip Intake::with_depth_of_model(const Clip& clip, float* room) {
  const std::size_t points = clip.times.size() * body_->layout_joints;
  const std::size_t columns = points > 0 && clip.joints.size() == 2 * points ? 2 : 3;
  Clip taken = clip;
  if (columns == 3) {
    validate_sizes(clip, body_->layout_joints);
    if (!third_ && (third_ = third_column(clip.joints, *body_, clip.up)) && habits_.flat) {
      line_of_sight_ = third_ == ThirdColumn::depth && stands_along_z(clip, *body_) ? 1 : 2;
    }
  }
  const bool has_depth = columns == 3 && third_.value_or(ThirdColumn::depth) == ThirdColumn::depth;
  if (!habits_.flat) {
    if (has_depth) return clip;
    restart();
    throw InputError(
        "these keypoints have no depth (a third column of confidence, or in another unit than x "
        "and y, is none), but the model was trained in 3D; train one on 2D keypoints");
  }

  float* joints = room;
  for (std::size_t i = 0; i < points; ++i) {
    std::copy_n(&clip.joints[columns * i], columns, joints + 3 * i);
    joints[3 * i + (has_depth ? line_of_sight_ : 2)] = 0;
  }
  taken.joints = {joints, 3 * points};
  if (!has_depth && clip.up == Up::unknown) taken.up = Up::minus_y;
  if (columns == 3 && third_ == ThirdColumn::confidence && clip.confidence.empty()) {
    float* confidence = room + 3 * points;
    for (std::size_t i = 0; i < points; ++i) confidence[i] = clip.joints[3 * i + 2];
    taken.confidence = {confidence, points};
  }
  validate_sizes(taken, body_->layout_joints);
  return taken;
}

}  // namespace anyview
