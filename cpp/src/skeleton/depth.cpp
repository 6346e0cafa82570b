#include "skeleton/depth.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "skeleton/gaps.hpp"
#include "skeleton/vector.hpp"

namespace anyview {
namespace {

constexpr std::size_t kFramesAsked = 5;
/// No body is this many times as large along one axis as along the others.
constexpr float kOtherUnit = 50;
/// From the front of a body to its back, in metres or in a picture's widths.
constexpr float kDeepest = 4;
/// Some detectors' scores go a little over 1.
constexpr float kMostConfident = 1.25f;

/// None for a frame that shows too little of a body. Points outside its tree, such as a partner's,
/// may be anywhere and do not count.
std::optional<ThirdColumn> third_column_of(const float* frame, const Body& body, Up up) {
  constexpr float kFar = std::numeric_limits<float>::infinity();
  Vector low = {kFar, kFar, kFar}, high = -1 * low;
  int seen = 0, confident = 0;
  for (const auto& [source, twin] : body.sources) {
    const float* point = frame + 3 * source;
    if (source != twin || is_missing(point) || (point[0] == 0 && point[1] == 0)) continue;
    low = {std::min(low.x, point[0]), std::min(low.y, point[1]), std::min(low.z, point[2])};
    high = {std::max(high.x, point[0]), std::max(high.y, point[1]), std::max(high.z, point[2])};
    ++seen, confident += point[2] > 0.7f;
  }
  const float size = std::max(high.x - low.x, high.y - low.y), depth = high.z - low.z;
  if (seen < 4 || high.x == low.x || high.y == low.y) return {};

  const bool in_pixels = size > 10;
  if (low.z >= 0 && high.z > 0 && high.z <= kMostConfident) {
    const auto at = [&](int joint) { return joint_of(frame, body.sources[joint][0]); };
    const Vector shoulder = at(body.torso.left_shoulder), hip = at(body.torso.left_hip);
    const Vector neck = 0.5f * (shoulder + at(body.torso.right_shoulder));
    const Vector down = hip.y > 0 || body.nose < 0 ? hip - shoulder : neck - at(body.nose);
    const bool y_down = up == Up::minus_y || (up == Up::unknown && down.y > std::abs(down.x));
    // A hand a metre from a depth camera has such numbers too.
    const bool in_shares = !body.is_hand() && std::min(shoulder.x, shoulder.y) > 0 &&
                           std::min(low.x, low.y) > -0.25f && std::max(high.x, high.y) < 1.5f;
    if (in_pixels || (in_shares && y_down && 2 * confident >= seen)) return ThirdColumn::confidence;
  }
  const bool too_flat = depth == 0 || (in_pixels && depth < kDeepest && kOtherUnit * depth < size);
  return too_flat || depth > kOtherUnit * size ? ThirdColumn::useless : ThirdColumn::depth;
}

}  // namespace

std::optional<ThirdColumn> third_column(std::span<const float> joints, const Body& body, Up up) {
  if (up == Up::z || up == Up::minus_z) return ThirdColumn::depth;
  const std::size_t width = 3 * body.layout_joints, frames = joints.size() / width;
  std::array<std::size_t, 3> votes = {};
  for (std::size_t k = 0; k < frames && 2 * std::ranges::max(votes) < kFramesAsked;) {
    const std::optional<ThirdColumn> vote = third_column_of(&joints[k * width], body, up);
    if (vote) ++votes[std::size_t(*vote)];
    k += vote ? frames / kFramesAsked + 1 : 1;
  }
  if (std::ranges::max(votes) == 0) return {};
  return ThirdColumn(std::ranges::max_element(votes) - votes.begin());
}

}  // namespace anyview
