#include "skeleton/axes.hpp"

#include <algorithm>
#include <cmath>

namespace anyview {
namespace {

constexpr std::size_t kFramesLookedAt = 6;
/// The sum of sines by which a body must point backward. Feet alone give 1 to 2, and a nose 1.
constexpr float kClearlyBackward = -0.4f;

/// A knee bends one way about the body's left, and a foot and a nose point one way from it.
float forwardness(const float* row, const Body& body, Vector left, Vector up) {
  const auto at = [&](int joint) { return joint_of(row, joint); };
  const auto turn = [&](Vector from, Vector to) {
    const float sine =
        left.dot(from.cross(to)) / std::sqrt(left.dot(left) * from.dot(from) * to.dot(to) + 1e-30f);
    return std::isfinite(sine) ? sine : 0;
  };
  float sum = 0;
  for (const int hip : {body.torso.left_hip, body.torso.right_hip}) {
    const int knee = body.next[hip], ankle = body.next[knee], foot = body.next[ankle];
    const Vector shin = at(ankle) - at(knee);
    sum += turn(at(knee) - at(hip), shin) + turn(at(foot) - at(ankle), shin);
  }
  if (body.nose > 0) sum += 2 * turn(up, at(body.nose) - at(body.parents[body.nose]));
  return sum;
}

}  // namespace

void AxisClues::add(const float* row, const Body& body) {
  const auto at = [&](int joint) { return joint_of(row, joint); };
  const auto [left_hip, right_hip, left_shoulder, right_shoulder] = body.torso;
  const Vector hips = 0.5f * (at(left_hip) + at(right_hip));
  const Vector neck = 0.5f * (at(left_shoulder) + at(right_shoulder));
  if (std::isnan(hips.dot(neck))) return;
  const Vector left = (at(left_shoulder) - at(right_shoulder)) + (at(left_hip) - at(right_hip));
  ++frames_;
  forward_ += forwardness(row, body, left, neck - hips);

  // MediaPipe counts depth from the hips, which may lie below the picture's edge.
  const bool y_down = up_ == Up::minus_y || (up_ == Up::unknown && neck.y < hips.y);
  if (y_down && neck.z != 0 && std::abs(hips.z) < 0.2f && std::abs(hips.x - 0.5f) < 0.45f &&
      hips.y > 0.05f && hips.y < 2) {
    ++frames_in_picture_;
    add_proportions(row, body);
  }
}

void AxisClues::add_proportions(const float* row, const Body& body) {
  const auto [left_hip, right_hip, left_shoulder, right_shoulder] = body.torso;
  const struct {
    int from, to;
    float usual_length;
  } bones[] = {{left_shoulder, right_shoulder, 0.68f},
               {left_hip, right_hip, 0.41f},
               {left_shoulder, left_hip, 1},
               {right_shoulder, right_hip, 1}};
  for (std::size_t shape = 0; shape < kShapes.size(); ++shape) {
    float agreement = 0, squares = 1e-30f;
    for (const auto& [from, to, usual_length] : bones) {
      Vector bone = joint_of(row, to) - joint_of(row, from);
      bone.y *= kShapes[shape];
      agreement += bone.length() * usual_length;
      squares += bone.dot(bone);
    }
    likeness_[shape] += agreement / std::sqrt(squares);
  }
}

Vector AxisClues::scale() const {
  Vector scale = {1, 1, 1};
  if (2 * frames_in_picture_ > frames_) {
    scale.y = kShapes[std::ranges::max_element(likeness_) - likeness_.begin()];
  }
  if (forward_ < kClearlyBackward * frames_) {
    (up_ == Up::x || up_ == Up::minus_x ? scale.z : scale.x) = -1;
  }
  return scale;
}

void scale_axes(float* coordinates, std::size_t count, Vector scale) {
  if (scale.x == 1 && scale.y == 1 && scale.z == 1) return;
  for (float* point = coordinates; point < coordinates + count; point += 3) {
    point[0] *= scale.x, point[1] *= scale.y, point[2] *= scale.z;
  }
}

void mend_axes(Curve curve, const Body& body, Up up, float* rows) {
  AxisClues clues(up);
  const std::size_t step = curve.frames / kFramesLookedAt + 1;
  for (std::size_t k = (step - 1) / 2; k < curve.frames; k += step) {
    clues.add(rows + k * curve.width, body);
  }
  scale_axes(rows, curve.size(), clues.scale());
}

}  // namespace anyview
