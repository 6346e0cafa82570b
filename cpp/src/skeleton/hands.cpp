#include "skeleton/hands.hpp"

#include <algorithm>

#include "skeleton/pose.hpp"
#include "skeleton/posture.hpp"
#include "skeleton/sight.hpp"

namespace anyview {
namespace {

/// How far the wrist is below the shoulder, in arm's lengths. A level forearm gives about 0.55.
constexpr float kLifted = 0.65f, kResting = 0.8f;
/// The same without an arm: the sines by which the hand points down, and palms below the top.
constexpr float kDroops = 0.25f, kHangs = 0.55f, kLow = 2;
/// Seconds for which a hand is present before and after a sighting. Trackers lose fast hands.
constexpr double kLinger = 0.25;
/// A gesture may take as little as one in so many of a clip's frames.
constexpr std::size_t kBriefest = 8;
/// How much of a lone hand's travel counts beside its fingers, since it sways as they move.
constexpr float kTravel = 0.3f;
/// In palms. A stream's anchor is dragged along from this far behind.
constexpr float kLeash = 3;
/// The share of its presence in which a hand is on its way in, and as much for its way out.
constexpr double kOnTheWay = 0.2;

Vector palm_of(const float* row, int wrist) {
  return joint_of(row, wrist + 9) - joint_of(row, wrist);
}

void put(Vector place, float* row, int first, int count) {
  for (int joint = first; joint < first + count; ++joint) place.store(row + 3 * joint);
}

void magnify(float* row, int wrist, float presence) {
  const Vector origin = joint_of(row, wrist);
  for (int joint = wrist + 1; joint < wrist + kHandJoints; ++joint) {
    (origin + kHandGain * presence * (joint_of(row, joint) - origin)).store(row + 3 * joint);
  }
}

/// From 0 to 1, and 0 for NaN.
float between(float value, float low, float high) {
  return value > low ? std::min((value - low) / (high - low), 1.f) : 0;
}

float top_of(Curve curve, const Body& body, Vector up) {
  float top = -INFINITY;
  for (const float* row = curve.rows; row < curve.rows + curve.size(); row += curve.width) {
    for (const int wrist : body.hands) top = std::max(top, joint_of(row, wrist).dot(up));
  }
  return top;
}

/// Without its arm, a hand shows that it hangs by pointing down, far below the `top` of the clip.
float lift_of_lone(const float* row, int wrist, Vector up, float top) {
  const Vector palm = palm_of(row, wrist);
  const bool is_low = top - joint_of(row, wrist).dot(up) > kLow * palm.length();
  return is_low ? 1 - between(-palm.unit().dot(up), kDroops, kHangs) : 1;
}

/// Returns the sum of the hand's presence over the frames.
float magnify_where_present(const Clip& clip, const std::size_t* origins, Curve curve,
                            const Body& body, int wrist, float* rows) {
  const Vector up = vertical_of(clip.up);
  const bool is_alone = torso_length(rows, body) == 0;
  const float top = is_alone ? top_of(curve, body, up) : 0;
  float total = 0;
  // The first sighting that is not long past.
  std::size_t next = 0;
  for (std::size_t k = 0; k < curve.frames; ++k) {
    while (next < curve.frames && (curve.times[next] < curve.times[k] - kLinger ||
                                   !sees_hand(clip, origins[next], body, wrist))) {
      ++next;
    }
    const bool is_near = next < curve.frames && curve.times[next] <= curve.times[k] + kLinger;
    const float* frame = &clip.joints[3 * origins[k] * body.layout_joints];
    float *row = rows + k * curve.width,
          presence = is_near ? lift_of(frame, body, wrist, clip.up) : 0;
    if (is_alone) presence = std::min(presence, lift_of_lone(row, wrist, up, top));
    magnify(row, wrist, presence);
    total += presence;
  }
  return total;
}

}  // namespace

float lift_of(const float* frame, const Body& body, int wrist, Up up) {
  const auto at = [&](int joint) { return joint_of(frame, body.sources[joint][0]); };
  const auto [left_hip, right_hip, left, right] = body.torso;
  const int end = body.parents[wrist], elbow = body.parents[end], shoulder = body.parents[elbow];
  Vector rise = (at(left) - at(left_hip)) + (at(right) - at(right_hip));
  if (std::isnan(rise.dot(rise))) rise = vertical_of(up);
  const Vector upper = at(shoulder) - at(elbow), lower = at(elbow) - at(end);
  const float drop =
      (upper + lower).dot(rise) / ((upper.length() + lower.length()) * rise.length());
  return 1 - between(drop, kLifted, kResting);
}

bool sees_hand(const Clip& clip, std::size_t frame, const Body& body, int wrist) {
  // The tips are the first to be lost, and the wrist may be the body's own.
  for (int knuckle = wrist + 5; knuckle < wrist + kHandJoints; knuckle += 4) {
    if (is_seen(clip, frame, body, knuckle)) return true;
  }
  return false;
}

bool shows_a_hand(const Clip& clip, const Body& body) {
  const std::size_t frames = clip.times.size(), stride = frames / (3 * kBriefest) + 1;
  std::size_t present = 0;
  for (std::size_t k = 0; k < frames && kBriefest * present < frames; k += stride) {
    present += stride * std::ranges::any_of(body.hands, [&](int wrist) {
                 return sees_hand(clip, k, body, wrist) &&
                        lift_of(&clip.joints[3 * k * body.layout_joints], body, wrist, clip.up) > 0;
               });
  }
  return kBriefest * present >= frames;
}

void weigh_hands(const Clip& clip, const std::size_t* origins, Curve curve, const Body& body,
                 float* rows) {
  if (body.hands.empty()) return;
  const bool is_alone = body.is_hand() || torso_length(rows, body) == 0;
  const auto [first, last] = std::pair(body.hands.front(), body.hands.back());
  const Vector palms[] = {palm_of(rows, first), palm_of(rows, last)};
  float presences[2] = {};
  for (std::size_t side = 0; side < 2 && body.carries_hands(); ++side) {
    presences[side] = magnify_where_present(clip, origins, curve, body, body.hands[side], rows);
  }
  if (!is_alone) return;

  const bool last_leads = presences[1] > presences[0];
  const int wrist = last_leads ? last : first;
  const float gain = body.is_hand() ? 1 : kHandGain;
  const Vector start = joint_of(rows, wrist);
  for (float* row = rows; row < rows + curve.size(); row += curve.width) {
    const Vector here = joint_of(row, wrist);
    // Behind the wrist, so that a pose has a size even while the hand is absent.
    const Vector anchor = here - gain * (kTravel * (here - start) + 0.5f * palms[last_leads]);
    put(anchor, row, 0, first);
    if (first != last && presences[!last_leads] == 0) {
      put(anchor, row, last_leads ? first : last, kHandJoints);
    }
  }
}

Curve stroke_of(Curve curve, const Body& body, Up up) {
  const auto row = [&](std::size_t k) { return curve.rows + k * curve.width; };
  const Vector vertical = vertical_of(up);
  const float top = body.is_hand() ? top_of(curve, body, vertical) : 0;
  // A body's hands show it by their size.
  const auto presence = [&](std::size_t k) {
    if (body.is_hand()) return lift_of_lone(row(k), body.hands[0], vertical, top);
    return std::max(palm_of(row(k), body.hands[0]).length(),
                    palm_of(row(k), body.hands[1]).length());
  };
  float full = 0;
  for (std::size_t k = 0; k < curve.frames; ++k) full = std::max(full, presence(k));
  const std::size_t end = curve.frames - 1;
  std::size_t first = 0, last = end;
  while (presence(first) < full / 2) ++first;
  while (presence(last) < full / 2) --last;
  const double way = kOnTheWay * (curve.times[last] - curve.times[first]);
  const double from = curve.times[first] + way, to = curve.times[last] - way;
  while (first > 0 && first < last && curve.times[first + 1] <= from) ++first;
  while (last < end && first < last && curve.times[last - 1] >= to) --last;
  return curve.part(first, last + 1);
}

const float* HandWeigher::weigh(const float* given, const Clip& frame) {
  const Body& body = *body_;
  if (body.hands.empty()) return given;
  float* row = row_.data();
  std::copy_n(given, body.width(), row);
  if (body.is_hand() || torso_length(row, body) == 0) {
    const auto size_of = [&](int wrist) { return palm_of(row, wrist).length(); };
    const int wrist = std::ranges::max(body.hands, {}, [&](int it) { return size_of(it) > 0; });
    const Vector here = joint_of(row, wrist), away = anchor_.value_or(here) - here;
    anchor_ = here + std::min(away.length(), kLeash * size_of(wrist)) * away.unit();
    put(*anchor_, row, 0, body.hands[0]);
  }
  for (std::size_t side = 0; side < 2 && body.carries_hands(); ++side) {
    magnify(row, body.hands[side], lift_of(frame.joints.data(), body, body.hands[side], frame.up));
  }
  return row;
}

}  // namespace anyview
