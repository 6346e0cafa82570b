#include "repetition/path.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "kernels/linear.hpp"
#include "skeleton/vector.hpp"

namespace anyview::repetition {
namespace {

/// From one point to the next, in body sizes. Between these bounds, it is so many times the jitter.
constexpr float kShortestStride = 0.02f, kLongestStride = 0.06f, kJitters = 3;
/// In strides a second: a body that leaves its last point more slowly is still.
constexpr double kStill = 0.25;
/// Seconds over which poses are smoothed, and over which jitter is averaged.
constexpr double kSmoothing = 0.07, kJitterSeconds = 2;
/// One camera only guesses at depth, so it counts for less.
constexpr float kDepthWeight = 0.5f;

constexpr std::size_t kLanes = 8;

}  // namespace

float dot(Pose a, Pose b) {
  // With a sum for each lane, the compiler may use vectors.
  float sums[kLanes] = {};
  for (std::size_t i = 0; i < a.size(); i += kLanes) {
    for (std::size_t k = 0; k < kLanes; ++k) sums[k] += a[i + k] * b[i + k];
  }
  return std::accumulate(sums, sums + kLanes, 0.f);
}

float squared_distance(Pose a, Pose b) {
  return dispatch(
      [&]<Isa I> { return kernels::squared_distance<I>(a.data(), b.data(), a.size()); });
}

Path::Path(std::size_t joints, Up up)
    : joints_(joints),
      width_((3 * joints + kLanes - 1) / kLanes * kLanes),
      depth_weight_(up == Up::z || up == Up::minus_z ? 1 : kDepthWeight),
      poses_(kKept * width_),
      recent_(3 * width_),
      smooth_(width_),
      earlier_(width_),
      points_(kKept) {}

bool Path::add(const float* row, double seconds) {
  ++frames_;
  centre(row, recent(0));
  const double step = seconds - std::exchange(clock_, seconds);
  if (frames_ == 1) {
    std::copy_n(recent(0), width_, recent(1));
    std::copy_n(recent(0), width_, smooth_.begin());
    jitter_ = 0;
    take(smooth_, smooth_time_ = seconds);
    return true;
  }
  const double earlier_time = smooth_time_;
  smooth(step);

  Point& last = points_[(end_ - 1) % kKept];
  const float size = body_size(), gone = std::sqrt(squared_distance(smooth_, pose(end_ - 1)));
  const float stride =
      std::clamp(kJitters * jitter_, kShortestStride * size, kLongestStride * size);
  const bool still = gone <= std::exchange(gone_, gone) + kStill * stride * step;
  if (still && moving_) {
    take(earlier_, earlier_time);
    return true;
  }
  // A fast camera must not fill the memory sooner.
  if (gone > stride && smooth_time_ - last.reached >= kSmoothing / 2) {
    take(smooth_, smooth_time_);
    return moving_ = true;
  }
  if (still) last.left = smooth_time_;
  return false;
}

void Path::centre(const float* row, float* out) const {
  Vector sum = {};
  for (int j = 0; j < int(joints_); ++j) sum = sum + joint_of(row, j);
  for (int j = 0; j < int(joints_); ++j) {
    Vector offset = joint_of(row, j) - 1 / float(joints_) * sum;
    offset.z *= depth_weight_;
    offset.store(out + 3 * j);
  }
}

void Path::smooth(double step) {
  // The median of three frames drops a glitch, unless they are so far apart that it may be real.
  const bool dense = step <= kSmoothing;
  const float *newest = recent(0), *middle = dense ? recent(1) : newest;
  float* median = recent(2);  // The oldest frame has no further use.
  const float share = float(-std::expm1(-step / kSmoothing));
  std::swap(smooth_, earlier_);
  for (std::size_t i = 0; i < width_; ++i) {
    median[i] =
        std::clamp(median[i], std::min(newest[i], middle[i]), std::max(newest[i], middle[i]));
    smooth_[i] = earlier_[i] + share * (median[i] - earlier_[i]);
  }
  // Time is smoothed as the poses are, which undoes their delay.
  smooth_time_ += share * (clock_ - (dense ? step : 0) - smooth_time_);
  const float leap = std::sqrt(squared_distance({median, width_}, {middle, width_}));
  jitter_ += float(std::min(step / kJitterSeconds, 1.0)) * (leap - jitter_);
}

void Path::take(Pose pose, double seconds) {
  std::ranges::copy(pose, &poses_[end_ % kKept * width_]);
  points_[end_++ % kKept] = {seconds, seconds};
  gone_ = 0, moving_ = false;
}

float Path::body_size() const { return std::sqrt(dot(smooth_, smooth_)); }

float Path::distance(std::size_t i, std::size_t j) const {
  return std::sqrt(squared_distance(pose(i), pose(j)));
}

std::size_t Path::farthest(std::size_t from, std::size_t first, std::size_t last) const {
  std::size_t best = first;
  float most = 0;
  for (std::size_t i = first; i <= last; ++i) {
    const float squared = squared_distance(pose(from), pose(i));
    if (squared > most) most = squared, best = i;
  }
  return best;
}

std::array<std::size_t, 2> Path::diameter(std::size_t first, std::size_t last) const {
  const std::size_t one = farthest(last, first, last);
  return {one, farthest(one, first, last)};
}

}  // namespace anyview::repetition
