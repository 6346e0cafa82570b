#pragma once

#include <span>
#include <vector>

#include "anyview/clip.hpp"

namespace anyview {

/// The latest frames of a stream, in fixed memory and always in one piece.
class History {
 public:
  /// Keeps at least `seconds` of frames, none closer together than `spacing`.
  History(std::size_t joints, double seconds, double spacing);

  /// False if the frame came too soon after the one before. No confidence means full confidence.
  bool add(const Clip& frame);
  void clear() { count_ = 0; }

  bool empty() const { return count_ == 0; }
  double newest() const { return times_[count_ - 1]; }
  double duration() const { return newest() - times_[0]; }

  double spacing() const { return spacing_; }

  /// At most so many of the newest frames.
  Clip last(std::size_t frames) const;
  /// The frames from `start` to `end`, to the nearest frame.
  Clip between(double start, double end) const;

 private:
  Clip frames(std::size_t first, std::size_t end) const;

  Up up_ = Up::unknown;
  std::size_t joint_count_, kept_, count_ = 0;
  double spacing_;
  std::vector<float> joints_, confidence_;
  std::vector<double> times_;
};

}  // namespace anyview
