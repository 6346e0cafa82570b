#include "skeleton/pair.hpp"

#include <algorithm>

#include "skeleton/gaps.hpp"
#include "support/require.hpp"

namespace anyview {
namespace {

/// The mean of the torso's corners that a frame gives.
Vector trunk_of(const float* frame, const Body& body) {
  const auto [left_hip, right_hip, left_shoulder, right_shoulder] = body.torso;
  Vector sum = {};
  float count = 0;
  for (const int joint : {left_hip, right_hip, left_shoulder, right_shoulder}) {
    const float* point = frame + 3 * body.sources[joint][0];
    if (!is_empty_frame(point, 3)) sum = sum + joint_of(point, 0), ++count;
  }
  return 1 / count * sum;
}

float torso_of(const float* frame, const Body& body) {
  const auto side = [&](int hip, int shoulder) {
    return (joint_of(frame, body.sources[hip][0]) - joint_of(frame, body.sources[shoulder][0]))
        .length();
  };
  return std::fmin(side(body.torso.left_hip, body.torso.left_shoulder),
                   side(body.torso.right_hip, body.torso.right_shoulder));
}

}  // namespace

Clip join(const Scene& scene, std::size_t joints, float* room) {
  const auto& [first, second] = scene;
  require(std::ranges::equal(first.times, second.times),
          "the people of a scene need the same times; mark a missing frame with NaN");
  require(first.up == second.up, "the people of a scene need the same up");
  const std::size_t frames = first.times.size(), points = frames * joints;
  const std::size_t size = first.joints.size(), width = size == 2 * points ? 2 : 3;
  require(size == width * points && second.joints.size() == size,
          "both people need 3 coordinates, or both 2, for each joint of the layout and each time");
  const bool rated = !first.confidence.empty() || !second.confidence.empty();
  float *out = room, *trust = room + 2 * size;
  for (std::size_t k = 0; k < frames; ++k) {
    for (const Clip* person : {&first, &second}) {
      out = std::copy_n(&person->joints[k * joints * width], joints * width, out);
      if (!rated) continue;
      const auto given = person->confidence;
      require(given.empty() || given.size() == points,
              "confidence needs one value for each joint of each frame");
      trust = given.empty() ? std::fill_n(trust, joints, 1.f)
                            : std::copy_n(&given[k * joints], joints, trust);
    }
  }
  return {{room, out},    first.times, {out, trust}, first.up, first.sparse && second.sparse,
          first.has_depth};
}

std::vector<Body> bodies_in_frame(const Body& body, std::size_t people) {
  std::vector<Body> bodies(people, body);
  for (int before = 0; Body& each : bodies) {
    each.layout_joints *= people;
    for (auto& [a, b] : each.sources) a += before, b += before;
    before += int(body.layout_joints);
  }
  return bodies;
}

float torsos_apart(const float* frame, const Body& body, const float* other_frame,
                   const Body& other_body) {
  return (trunk_of(frame, body) - trunk_of(other_frame, other_body)).length() /
         std::fmax(torso_of(frame, body), torso_of(other_frame, other_body));
}

Curve clean_pair(const Clip& clip, const Body& first, const Body& second, Cleaning cleaning,
                 Scratch& scratch) {
  cleaning.keeps_axes = true;
  const Curve a = clean(clip, first, cleaning, scratch), b = clean(clip, second, cleaning, scratch);

  const std::size_t width = column_of(2, first);
  float *rows = scratch.take<float>(a.frames * width), *out = rows;
  double* times = scratch.take<double>(a.frames);
  std::size_t frames = 0;
  for (std::size_t i = 0, k = 0; i < a.frames; ++i) {
    while (k + 1 < b.frames && b.times[k] < a.times[i]) ++k;
    if (b.times[k] != a.times[i]) continue;
    const float *one = a.rows + i * a.width, *other = b.rows + k * b.width;
    (0.5f * (joint_of(one, 0) + joint_of(other, 0))).store(out);
    out = std::copy_n(other, b.width, std::copy_n(one, a.width, out + 3));
    times[frames++] = a.times[i];
  }
  if (frames == 0) throw NoPersonError("no frame of the scene shows both people");

  const Curve both{rows, times, frames, width};
  const std::size_t columns[] = {column_of(0, first), column_of(1, first)};
  mend_axes(both, first, columns, clip.up, cleaning.stream, rows);
  return both;
}

}  // namespace anyview
