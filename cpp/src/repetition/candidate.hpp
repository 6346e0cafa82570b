#pragma once

#include <span>
#include <vector>

#include "repetition/swing.hpp"

namespace anyview::repetition {

/// Seconds of rest that end a set, and the most that its own rests can stretch that to.
inline constexpr double kRest = 10, kLongestRest = 90;
/// A movement that is this many times as long as another may contain it.
inline constexpr float kLarger = 1.4f;

/// The longest rest within a set whose last was so long.
double patience_after(double rest);

/// A movement that may be a set. Its trips are held back, since they may yet prove to be parts of
/// a larger one, as the beats of a drum roll are, or to be a tracker's flicker.
class Candidate {
 public:
  static constexpr std::size_t kMostTrips = 32;

  explicit Candidate(std::size_t width);

  /// Takes the line between two points for its axis, and will read the path from `floor` on.
  void aim(const Path& path, std::size_t one, std::size_t other, std::size_t floor);
  /// Goes on with the movement of a set that has ended.
  void resume(const Swing& swing, double now);
  void drop() { active_ = false, trips_.clear(); }

  /// Reads the path until its trips prove to be a set. Returns whether they have.
  bool follow(const Path& path, double now);

  bool active() const { return active_; }
  /// Whether its trips make a set if no more come.
  bool suffices() const { return twins_ && trips_.size() > 1; }
  std::span<const Trip> trips() const { return trips_; }
  const Swing& swing() const { return swing_; }
  /// When it was found, or last completed a trip.
  double last_seen() const { return last_seen_; }
  /// That of its first axis.
  float length() const { return length_; }

 private:
  void begin(double now);
  void hold(const Path& path, const Trip& trip);
  bool is_proven() const;

  Swing swing_;
  bool active_ = false;
  /// Whether the last trip was faint, and whether two in a row were alike and not faint.
  bool faint_ = false, twins_ = false;
  float length_ = 0;
  std::vector<Trip> trips_;
  /// How many of the last trips had no larger movement in or between them.
  std::size_t unbroken_ = 0;
  double last_seen_ = 0;
};

}  // namespace anyview::repetition
