#pragma once

#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "anyview/stream.hpp"

namespace anyview {

/// Turns convincing windows, which overlap and at times disagree, into one start and one end event
/// for each action.
class Actions {
 public:
  Actions();

  /// Takes a window that ends now. `strength` is in log-odds.
  void offer(Segment window, float strength);
  /// Starts and ends the actions whose waiting time has passed.
  void advance(double now);
  /// Starts and ends whatever is waiting, and forgets the past.
  void flush();

  const Segment* current() const { return current_ ? &current_->segment : nullptr; }
  std::span<const Event> events() const { return events_; }
  void clear_events() { events_.clear(); }

 private:
  struct Run {
    Segment segment;
    float strength;
    double first_seen, last_seen;

    void absorb(const Segment& window, float window_strength);
  };

  void start_challenger();
  void end_current();

  std::optional<Run> current_, challenger_;
  double ended_ = -std::numeric_limits<double>::infinity();
  std::vector<Event> events_;
};

}  // namespace anyview
