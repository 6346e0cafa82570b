#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "anyview/clip.hpp"

namespace anyview::repetition {

/// A pose's coordinates, padded with zeros to whole vectors.
using Pose = std::span<const float>;

float dot(Pose a, Pose b);
float squared_distance(Pose a, Pose b);

/// The latest poses that a body went through, taken by distance moved and not by time: one after
/// each step, and one where the movement stops or turns. Pace, rests and jitter thus leave no trace
/// but in the times. Points are numbered from the first that was ever taken.
class Path {
 public:
  static constexpr std::size_t kKept = 1024;

  struct Point {
    /// When the body came to this pose, and when it was last still there.
    double reached, left;
  };

  Path(std::size_t joints, Up up);

  /// Takes a frame of joints x 3 with nothing missing. Returns whether that made a new point.
  bool add(const float* row, double seconds);
  void clear() { frames_ = end_ = 0; }

  std::size_t begin() const { return end_ > kKept ? end_ - kKept : 0; }
  std::size_t end() const { return end_; }
  const Point& operator[](std::size_t i) const { return points_[i % kKept]; }
  Pose pose(std::size_t i) const { return {&poses_[i % kKept * width_], width_}; }
  std::size_t width() const { return width_; }

  float distance(std::size_t i, std::size_t j) const;
  /// The point of [first, last] that is farthest from point `from`.
  std::size_t farthest(std::size_t from, std::size_t first, std::size_t last) const;
  /// Two points of [first, last] that are about as far apart as any.
  std::array<std::size_t, 2> diameter(std::size_t first, std::size_t last) const;
  /// How far the joints lie from their centre: the unit for what is a large or a small movement.
  float body_size() const;

 private:
  float* recent(std::size_t age) { return &recent_[(frames_ + 2 - age) % 3 * width_]; }
  void centre(const float* row, float* out) const;
  void smooth(double step);
  void take(Pose pose, double seconds);

  std::size_t joints_, width_;
  float depth_weight_;
  /// The points' poses, the last three frames, and the smoothed pose now and a frame ago.
  std::vector<float> poses_, recent_, smooth_, earlier_;
  std::vector<Point> points_;
  std::size_t frames_ = 0, end_ = 0;
  /// The time of the last frame, and that which the smoothed pose stands for.
  double clock_ = 0, smooth_time_ = 0;
  /// How far frames usually leap out of line, and how far the last was from the newest point.
  float jitter_ = 0, gone_ = 0;
  /// Whether the newest point was passed on the way, so that a stop would make another.
  bool moving_ = false;
};

}  // namespace anyview::repetition
