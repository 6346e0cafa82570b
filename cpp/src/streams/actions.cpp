#include "streams/actions.hpp"

#include <algorithm>

namespace anyview {
namespace {

double middle(const Segment& segment) { return (segment.start + segment.end) / 2; }

}  // namespace

bool Actions::continues(const Segment& segment, bool repeats) const {
  if (!current() || latest_->index != segment.index) return false;
  const bool next_repetition = repeats && segment.start > middle(*latest_) && is_new(segment);
  return segment.start < latest_->end && !next_repetition;
}

bool Actions::is_new(const Segment& segment) const {
  return !latest_ || middle(segment) > latest_->end;
}

void Actions::start(Segment segment, double now) {
  if (under_way_) {
    // Disputed frames go to the newer action, but the older one keeps its first half.
    latest_->end = std::clamp(segment.start, middle(*latest_), latest_->end);
    end(now);
  }
  if (latest_) segment.start = std::max(segment.start, latest_->end);
  latest_ = segment, under_way_ = true;
  events_.push_back({Event::Kind::start, segment, now});
}

void Actions::extend(const Segment& segment) {
  latest_->end = std::max(latest_->end, segment.end);
  latest_->score = std::max(latest_->score, segment.score);
}

void Actions::end(double now) {
  if (under_way_) events_.push_back({Event::Kind::end, *latest_, now});
  under_way_ = false;
}

}  // namespace anyview
