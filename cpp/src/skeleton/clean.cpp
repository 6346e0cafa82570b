#include "skeleton/clean.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

#include "anyview/error.hpp"
#include "anyview/limits.hpp"
#include "skeleton/axes.hpp"
#include "skeleton/gaps.hpp"
#include "skeleton/hands.hpp"
#include "skeleton/lost_joints.hpp"
#include "skeleton/pose.hpp"
#include "skeleton/sight.hpp"
#include "skeleton/spikes.hpp"
#include "skeleton/validate.hpp"

namespace anyview {
namespace {

constexpr float kMissing = std::numeric_limits<float>::quiet_NaN();
/// A guessed bone is no guess at all if its length is off from its twin's by this share.
constexpr float kUnlikeTwin = 0.5f;

/// Marks doubtful sightings as missing. `origins` gives each row's frame in the clip.
bool drop_doubtful(const Clip& clip, const std::size_t* origins, Curve curve, const Body& body,
                   const Cleaning& cleaning, float* rows) {
  const auto point = [&](std::size_t k, std::size_t j) { return rows + k * curve.width + 3 * j; };
  const auto trust = [&](std::size_t k, std::size_t j) {
    const float* confidence = &clip.confidence[origins[k] * body.layout_joints];
    const auto& [a, b] = body.sources[j];
    return std::min(confidence[a], confidence[b]);
  };
  const auto doubtful = [&](std::size_t k, std::size_t j) {
    return trust(k, j) < cleaning.min_confidence;
  };
  const auto ever_trusted = [&](std::size_t j) {
    std::size_t k = 0;
    while (k < curve.frames && (doubtful(k, j) || is_missing(point(k, j)))) ++k;
    return k < curve.frames;
  };
  const bool has_torso = ever_trusted(body.torso.left_hip) && ever_trusted(body.torso.right_hip) &&
                         ever_trusted(body.torso.left_shoulder) &&
                         ever_trusted(body.torso.right_shoulder);
  if (!has_torso) return false;

  const auto is_behind = [&](std::size_t k, std::size_t j) {
    return trust(k, j) > 0 && doubtful(k, j) && !doubtful(k, body.mirror[j]);
  };
  const auto is_well_guessed = [&](std::size_t j) {
    // A centre that is derived from the joint would make any guess as long as its twin.
    const auto [one, other] = body.sources[body.parents[j]];
    if (one != other) return false;
    float error = 0, total = 0;
    for (std::size_t k = 0; k < curve.frames; ++k) {
      const auto bone = [&](std::size_t end) {
        return (joint_of(point(k, end), 0) - joint_of(point(k, body.parents[end]), 0)).length();
      };
      if (!is_behind(k, j)) continue;
      const float own = bone(j), twin = bone(body.mirror[j]);
      if (!std::isnan(own + twin)) error += std::abs(own - twin), total += twin;
    }
    return error < kUnlikeTwin * total;
  };
  bool dropped = false;
  // From the ends of the limbs inward, so that each bone is judged before its parent is dropped.
  for (std::size_t j = body.size(); j-- > 0;) {
    const bool keeps = cleaning.keeps_hidden_limbs && is_well_guessed(j);
    for (std::size_t k = 0; k < curve.frames; ++k) {
      if (doubtful(k, j) && !(keeps && is_behind(k, j))) *point(k, j) = kMissing, dropped = true;
    }
  }
  return dropped;
}

/// A hip centre that is never seen follows the first joint that is, hips before the rest.
void fill_root(Curve curve, const Body& body, float* rows) {
  if (fill_joint(curve, rows, 0)) return;
  std::size_t left = body.torso.left_hip, right = body.torso.right_hip;
  const bool has_left = fill_joint(curve, rows, left), has_right = fill_joint(curve, rows, right);
  if (has_left != has_right) left = right = has_left ? left : right;
  if (!has_left && !has_right) {
    if (body.is_human && stand_in_for_hips(curve, body, rows)) return;
    for (left = 1; left + 1 < body.size() && !fill_joint(curve, rows, left);) ++left;
    right = left;
    // All that is given may be hidden.
    for (std::size_t k = 0, none = !fill_joint(curve, rows, left); none && k < curve.frames; ++k) {
      std::fill_n(rows + k * curve.width + 3 * left, 3, 0.f);
    }
  }
  for (float* row = rows; row < rows + curve.size(); row += curve.width) {
    for (int axis = 0; axis < 3; ++axis) {
      row[axis] = 0.5f * (row[3 * left + axis] + row[3 * right + axis]);
    }
  }
}

void fill_gaps(Curve curve, const Body& body, std::span<const float> rest_bones, float* rows,
               Scratch& scratch) {
  fill_root(curve, body, rows);
  std::size_t *unseen = scratch.take<std::size_t>(body.size()), count = 0;
  for (std::size_t j = 1; j < body.size(); ++j) {
    if (fill_joint(curve, rows, j, body.parents[j])) continue;
    unseen[count++] = j;
    for (float* row = rows; row < rows + curve.size(); row += curve.width) {
      std::copy_n(row + 3 * body.parents[j], 3, row + 3 * j);
    }
  }
  if (count == 0 || rest_bones.empty()) return;
  for (float* row = rows; row < rows + curve.size(); row += curve.width) {
    const kernels::Axes axes = torso_axes({row, curve.times, 1, curve.width}, body);
    const float length = torso_length(row, body);
    for (const std::size_t j : std::span(unseen, count)) {
      for (int axis = 0; axis < 3; ++axis) {
        float offset = 0;
        for (int i = 0; i < 3; ++i) offset += rest_bones[3 * j + i] * axes.rows[i][axis];
        row[3 * j + axis] = row[3 * body.parents[j] + axis] + length * offset;
      }
    }
  }
}

}  // namespace

void select_body(const float* frame, const Body& body, float* out) {
  for (const auto& [a, b] : body.sources) {
    if (a == b) {
      std::memcpy(out, frame + 3 * a, 3 * sizeof(float));
    } else {
      for (int axis = 0; axis < 3; ++axis)
        out[axis] = 0.5f * (frame[3 * a + axis] + frame[3 * b + axis]);
    }
    out += 3;
  }
}

Curve clean(const Clip& clip, const Body& body, const Cleaning& cleaning, Scratch& scratch) {
  bool complete = validate(clip, body.layout_joints);
  const std::span<const float> joints = mark_lost_joints(clip.joints, body, scratch);
  complete &= joints.data() == clip.joints.data() && cleaning.hidden.empty();
  const std::size_t given = clip.times.size(), width = body.width();
  float* rows = scratch.take<float>(given * width);
  double* times = scratch.take<double>(given);
  std::size_t *origins = scratch.take<std::size_t>(given), frames = 0;
  for (std::size_t k = 0; k < given; ++k) {
    if (frames > 0 && clip.times[k] - times[frames - 1] < limits::kInstant) continue;
    float* row = rows + frames * width;
    select_body(&joints[k * body.layout_joints * 3], body, row);
    // Somebody whose hands are absent is still there, even for a head that sees only hands.
    const bool is_there = body.carries_hands() && !is_empty_frame(row, width);
    for (const int joint : cleaning.hidden) row[3 * joint] = kMissing;
    if (!is_there && is_empty_frame(row, width)) continue;
    origins[frames] = k;
    times[frames++] = clip.times[k];
  }
  if (frames == 0) throw NoPersonError("nobody is in the clip: every frame is NaN or zero");

  const Curve curve{rows, times, frames, width};
  if (!clip.confidence.empty() && cleaning.min_confidence > 0) {
    complete &= !drop_doubtful(clip, origins, curve, body, cleaning, rows);
  }
  constexpr std::size_t kOneBody[] = {0};
  if (!cleaning.keeps_axes) mend_axes(curve, body, kOneBody, clip.up, cleaning.stream, rows);
  remove_spikes(curve, body, rows);
  if (!complete) fill_gaps(curve, body, cleaning.rest_bones, rows, scratch);
  if (cleaning.weighs_hands) weigh_hands(clip, origins, curve, body, rows);
  return curve;
}

}  // namespace anyview
