#include "skeleton/axes.hpp"

#include <algorithm>
#include <cmath>

namespace anyview {
namespace {

constexpr std::size_t kFramesLookedAt = 6;
/// The sum of sines by which a body must point backward. Feet alone give 1 to 2, and a nose 1.
constexpr float kClearlyBackward = -0.2f;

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
    // A straight leg may seem to bend a little either way.
    const float bend = turn(at(knee) - at(hip), shin);
    sum += bend * std::abs(bend) + turn(at(foot) - at(ankle), shin);
  }
  if (body.nose > 0) sum += 2 * turn(up, at(body.nose) - at(body.parents[body.nose]));
  return sum;
}

/// MediaPipe counts depth from the hips, which may lie below the picture's edge.
bool is_in_picture(Vector hips, float torso) {
  const bool in_shares = std::abs(hips.x - 0.5f) < 0.45f && hips.y > 0.05f && hips.y < 2;
  const bool in_pixels = std::min(hips.x, hips.y) > 10 && std::min(hips.x, hips.y) > 0.3f * torso;
  return std::abs(hips.z) < (in_shares ? 0.2f : in_pixels ? 0.03f * torso : 0);
}

}  // namespace

void AxisClues::add(const float* row, const Body& body) {
  if (!body.is_human) return;
  const auto at = [&](int joint) { return joint_of(row, joint); };
  const auto [left_hip, right_hip, left_shoulder, right_shoulder] = body.torso;
  const Vector hips = 0.5f * (at(left_hip) + at(right_hip));
  const Vector neck = 0.5f * (at(left_shoulder) + at(right_shoulder));
  if (std::isnan(hips.dot(neck))) return;
  const Vector left = (at(left_shoulder) - at(right_shoulder)) + (at(left_hip) - at(right_hip));
  ++frames_;
  forward_ += forwardness(row, body, left, neck - hips);

  const bool y_down = up_ == Up::minus_y || (up_ == Up::unknown && neck.y < hips.y);
  if (y_down && neck.z != 0 && is_in_picture(hips, (neck - hips).length())) {
    ++frames_in_picture_;
    add_proportions(row, body);
  }
}

void AxisClues::add_proportions(const float* row, const Body& body) {
  const auto [left_hip, right_hip, left_shoulder, right_shoulder] = body.torso;
  Vector bones[12];
  float usual[12];
  std::size_t count = 0;
  const auto add_bone = [&](int from, int to, float usual_length) {
    bones[count] = joint_of(row, to) - joint_of(row, from), usual[count] = usual_length;
    count += bones[count].length() > 0;
  };
  add_bone(left_shoulder, right_shoulder, 0.68f);
  add_bone(left_hip, right_hip, 0.41f);
  const auto& next = body.next;
  for (const auto& [shoulder, hip] :
       {std::pair{left_shoulder, left_hip}, {right_shoulder, right_hip}}) {
    add_bone(shoulder, hip, 1);
    add_bone(shoulder, next[shoulder], 0.53f);
    add_bone(next[shoulder], next[next[shoulder]], 0.49f);
    add_bone(hip, next[hip], 0.85f);
    add_bone(next[hip], next[next[hip]], 0.8f);
  }
  for (std::size_t guess = 0; guess < misfits_.size(); ++guess) {
    const Vector scale = scale_of(guess);
    float agreement = 0, squares = 0, usual_squares = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Vector bone = {bones[i].x, scale.y * bones[i].y, scale.z * bones[i].z};
      agreement += bone.length() * usual[i];
      squares += bone.dot(bone), usual_squares += usual[i] * usual[i];
    }
    misfits_[guess] += 1 - agreement / std::sqrt(squares * usual_squares + 1e-30f);
  }
}

Vector AxisClues::scale_of(std::size_t guess) {
  return {1, kShapes[guess % kShapes.size()], kDepths[guess / kShapes.size()]};
}

Vector AxisClues::scale() const {
  const std::size_t best = std::ranges::min_element(misfits_) - misfits_.begin();
  // No body is quite usual, so the axes as they are must fit far worse.
  const bool is_stretched = 2 * frames_in_picture_ > frames_ && 1.5f * misfits_[best] < misfits_[0];
  Vector scale = scale_of(is_stretched ? best : 0);
  if (forward_ < kClearlyBackward * frames_) {
    (up_ == Up::x || up_ == Up::minus_x ? scale.z : scale.x) *= -1;
  }
  return scale;
}

void mend_axes(Curve curve, const Body& body, std::span<const std::size_t> columns, Up up,
               StreamClues stream, float* rows) {
  AxisClues own(up), &clues = stream.clues ? *stream.clues : own;
  const std::size_t step = curve.frames / kFramesLookedAt + 1;
  const std::size_t first = stream.clues ? curve.frames - stream.new_frames : (step - 1) / 2;
  for (std::size_t k = first; k < curve.frames; k += step) {
    for (const std::size_t column : columns) clues.add(rows + k * curve.width + column, body);
  }
  const Vector scale = clues.scale();
  if (scale.x == 1 && scale.y == 1 && scale.z == 1) return;
  for (float* point = rows; point < rows + curve.size(); point += 3) {
    point[0] *= scale.x, point[1] *= scale.y, point[2] *= scale.z;
  }
}

}  // namespace anyview
