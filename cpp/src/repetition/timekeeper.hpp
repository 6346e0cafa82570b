#pragma once

#include <limits>

#include "skeleton/validate.hpp"

namespace anyview {

/// The clock of frames that are pushed one at a time.
class Timekeeper {
 public:
  /// Throws unless a frame may come at this time.
  void check(double seconds) const;
  /// Moves on to a time that was checked, or throws if the times look like milliseconds. Returns
  /// whether the frame is news: later than the last, or the first at its time to show somebody.
  bool advance(double seconds, bool shows_somebody);
  /// The clock may then start anywhere.
  void restart();
  /// From now on, and after any restart, times are seconds however far apart they are.
  void expect_seconds() { expects_seconds_ = true; }

  double now() const { return now_; }
  bool shows_somebody() const { return shows_somebody_; }
  /// The seconds between the two frames before the latest.
  double earlier_step() const { return earlier_step_; }

 private:
  static constexpr double kNever = -std::numeric_limits<double>::infinity();
  /// Pauses that the frames may begin with.
  static constexpr int kEarlyPauses = 8;

  Steps steps_{kEarlyPauses};
  double now_ = kNever, step_ = 0, earlier_step_ = 0;
  bool shows_somebody_ = false, expects_seconds_ = false;
};

class Counter;
class PairStream;
class Stream;

/// For sources whose times are known to be seconds, as those of a decoded video are.
void expect_seconds(Counter& counter);
void expect_seconds(PairStream& stream);
void expect_seconds(Stream& stream);

}  // namespace anyview
