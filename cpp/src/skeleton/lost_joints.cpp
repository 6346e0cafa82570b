#include "skeleton/lost_joints.hpp"

#include <algorithm>
#include <limits>

#include "kernels/glitches.hpp"
#include "skeleton/gaps.hpp"

namespace anyview {
namespace {

/// In standard deviations of the joints' positions. A sensor, whose own place is the origin, must
/// be further off than this to see a body.
constexpr double kReach = 3;
/// The same for a hand, whose wrist lies well outside a fist.
constexpr double kHandsReach = 5;

bool surrounds_origin(const float* row, std::size_t width, double reach) {
  double count = 0, squares = 0, sum[3] = {};
  for (const float* point = row; point < row + width; point += 3) {
    if (is_missing(point) || is_origin(point)) continue;
    ++count;
    for (int axis = 0; axis < 3; ++axis) {
      sum[axis] += point[axis];
      squares += point[axis] * point[axis];
    }
  }
  const double offset = sum[0] * sum[0] + sum[1] * sum[1] + sum[2] * sum[2];
  return offset < reach * reach * (count * squares - offset);
}

bool is_on_trunk(int joint, const Body& body) {
  int above = body.parents[body.torso.left_shoulder];
  while (above > joint) above = body.parents[above];
  return above == joint || joint == body.torso.left_hip || joint == body.torso.right_hip;
}

/// The joint of the layout on which the skeletons are centred, or the number of joints.
std::size_t fixed_root(Curve frames, const Body& body) {
  const double reach = body.is_hand() ? kHandsReach : kReach;
  for (std::size_t j = 0; j < body.size(); ++j) {
    const auto [joint, other] = body.sources[j];
    if (joint != other || !is_on_trunk(int(j), body) || leaves_origin(frames, joint)) continue;
    for (const float* row = frames.rows; row < frames.rows + frames.size(); row += frames.width) {
      if (is_origin(row + 3 * joint) && surrounds_origin(row, frames.width, reach)) return joint;
    }
  }
  return body.layout_joints;
}

}  // namespace

std::span<const float> mark_lost_joints(std::span<const float> joints, const Body& body,
                                        Scratch& scratch) {
  if (!dispatch([&]<Isa I> { return kernels::has_zero<I>(joints.data(), joints.size()); })) {
    return joints;
  }
  const std::size_t width = 3 * body.layout_joints;
  const std::size_t root = fixed_root({joints.data(), nullptr, joints.size() / width, width}, body);
  float* marked = nullptr;
  for (std::size_t row = 0; row < joints.size(); row += width) {
    for (std::size_t j = 0; j < body.layout_joints; ++j) {
      if (!is_origin(&joints[row + 3 * j]) || j == root) continue;
      if (!marked) std::ranges::copy(joints, marked = scratch.take<float>(joints.size()));
      std::fill_n(marked + row + 3 * j, 3, std::numeric_limits<float>::quiet_NaN());
    }
  }
  return marked ? std::span(marked, joints.size()) : joints;
}

}  // namespace anyview
