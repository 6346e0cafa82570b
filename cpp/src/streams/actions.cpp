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
  if (segment.turn && segment.extent >= latest_->extent) {
    latest_->turn = segment.turn, latest_->extent = segment.extent;
  }
}

void Actions::end(double now) {
  if (under_way_) remember(*latest_, now);
  under_way_ = false;
}

void Actions::cut_short(const Repetition& repetition, double now) {
  if (!under_way_ || latest_->start > repetition.turn || latest_->end < repetition.turn) return;
  latest_->end = repetition.end, latest_->turn = repetition.turn;
  end(now);
}

void Actions::report(const Segment& segment, double now) {
  events_.push_back({Event::Kind::start, segment, now});
  remember(segment, now);
  if (!latest_ || segment.end > latest_->end) latest_ = segment;
}

void Actions::remember(const Segment& segment, double now) {
  events_.push_back({Event::Kind::end, segment, now});
  if (ended_.size() == kRemembered) ended_.erase(ended_.begin());
  ended_.push_back(segment);
}

std::ptrdiff_t Actions::count(std::size_t index, double since) const {
  const auto counts = [&](const Segment& it) { return it.index == index && middle(it) > since; };
  return std::ranges::count_if(ended_, counts) + (under_way_ && counts(*latest_));
}

const Segment* Actions::covering(double start, double end) const {
  const auto covers = [&](const Segment& it) {
    const double shared = std::min(it.end, end) - std::max(it.start, start);
    return 2 * shared >= std::min(it.end - it.start, end - start);
  };
  if (under_way_ && covers(*latest_)) return &*latest_;
  const auto found = std::find_if(ended_.rbegin(), ended_.rend(), covers);
  return found == ended_.rend() ? nullptr : &*found;
}

}  // namespace anyview
