#pragma once

#include <span>
#include <vector>

#include "anyview/clip.hpp"

namespace anyview {

/// The busy clock stops while a pose is held, so that a hold does not count as part of a movement.
enum class Clock { real, busy };

/// The latest frames of a stream, in fixed memory and always in one piece.
class History {
 public:
  /// Keeps at least `seconds` of frames, none closer together than `spacing`.
  History(std::size_t joints, double seconds, double spacing);

  /// Whether a frame at this time is far enough from the one before.
  bool takes(double seconds) const { return empty() || seconds - newest() >= spacing_; }
  /// No confidence means full confidence.
  void add(const Clip& frame, bool is_held);
  void clear() { count_ = 0; }

  bool empty() const { return count_ == 0; }
  double oldest() const { return times(Clock::real).front(); }
  double newest(Clock clock = Clock::real) const { return times(clock).back(); }
  double spacing() const { return spacing_; }

  /// At most so many of the newest frames.
  Clip last(std::size_t frames) const;
  /// The frames from `start` to `end`, to the nearest frame, with their times on that clock.
  Clip between(double start, double end, Clock clock) const;
  /// The time of the nearest frame on another clock.
  double convert(double time, Clock from, Clock to) const { return times(to)[nearest(time, from)]; }

 private:
  std::span<const double> times(Clock clock) const { return {times_[int(clock)].data(), count_}; }
  std::size_t nearest(double time, Clock clock) const;
  Clip frames(std::size_t first, std::size_t end, Clock clock) const;

  Up up_ = Up::unknown;
  std::size_t joint_count_, kept_, count_ = 0;
  double spacing_;
  std::vector<float> joints_, confidence_;
  std::vector<double> times_[2];
};

}  // namespace anyview
