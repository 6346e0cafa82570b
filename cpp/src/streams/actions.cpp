#include "streams/actions.hpp"

#include <algorithm>

namespace anyview {
namespace {

/// Seconds that a label must lead before it starts, and that it may go unseen before it ends.
constexpr double kWait = 0.3, kLinger = 0.5;
/// The share of a window that may belong to the action before it.
constexpr double kOverlap = 0.3;
/// Windows this close in strength are equally good, so together they make a longer action.
constexpr float kEqual = 0.5f;
/// How much stronger a window must be to take frames from the action under way.
constexpr float kTakeover = 1;

bool reaches_back(const Segment& window, double time) {
  return time - window.start > kOverlap * (window.end - window.start);
}

}  // namespace

Actions::Actions() { events_.reserve(16); }

void Actions::Run::absorb(const Segment& window, float window_strength) {
  const double before = segment.end;
  const bool covers = window.start < segment.start + kOverlap * (segment.end - segment.start);
  if (covers && window_strength > strength + kEqual) segment.start = window.start;
  // A weaker window is trusted up to its middle, so a long action may waver and go on.
  const bool equal = window_strength > strength - kEqual;
  segment.end = std::max(segment.end, equal ? window.end : (window.start + window.end) / 2);
  segment.score = std::max(segment.score, window.score);
  strength = std::max(strength, window_strength);
  if (segment.end > before) last_seen = window.end;
}

void Actions::offer(Segment window, float strength) {
  if (reaches_back(window, ended_)) return;
  window.start = std::max(window.start, ended_);
  if (current_ && window.start < current_->segment.end) {
    if (current_->segment.index == window.index) return current_->absorb(window, strength);
    if (reaches_back(window, current_->segment.end) && strength < current_->strength + kTakeover) {
      return;
    }
  }
  if (challenger_) {
    if (challenger_->segment.index == window.index) return challenger_->absorb(window, strength);
    if (!reaches_back(window, challenger_->segment.end)) {
      start_challenger();
    } else if (strength <= challenger_->strength) {
      return;
    }
  }
  challenger_ = {window, strength, window.end, window.end};
}

void Actions::advance(double now) {
  if (challenger_ && now - challenger_->first_seen >= kWait) start_challenger();
  if (!current_) return;
  // Long windows are judged less often, so long actions are given longer.
  const double patience =
      kLinger + 0.1 * std::min(current_->segment.end - current_->segment.start, 60.0);
  if (now - current_->last_seen > patience) end_current();
}

void Actions::flush() {
  if (challenger_) start_challenger();
  if (current_) end_current();
  ended_ = -std::numeric_limits<double>::infinity();
}

void Actions::start_challenger() {
  Segment& next = challenger_->segment;
  if (current_) {
    // Disputed frames go to the newer action, but the older one keeps its first half.
    Segment& last = current_->segment;
    last.end = std::min(last.end, std::max(next.start, (last.start + last.end) / 2));
    end_current();
  }
  next.start = std::max(next.start, ended_);
  if (next.start < next.end) {
    current_ = challenger_;
    events_.push_back({Event::Kind::start, next});
  }
  challenger_.reset();
}

void Actions::end_current() {
  ended_ = current_->segment.end;
  events_.push_back({Event::Kind::end, current_->segment});
  current_.reset();
}

}  // namespace anyview
