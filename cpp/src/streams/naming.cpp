#include "streams/naming.hpp"

#include <algorithm>

namespace anyview {

void Naming::clear() {
  std::ranges::fill(scores_, 0.f);
  votes_ = 0, latest_ = {}, extent_.reset(), waiting_.clear();
}

void Naming::add(const Repetition& repetition) {
  if (size() == 0) start_ = repetition.start;
  if (waiting_.size() == kWaiting) waiting_.erase(waiting_.begin());
  waiting_.push_back(latest_ = repetition);
}

void Naming::vote(std::size_t label, float score, std::optional<float> extent) {
  scores_[label] += score, ++votes_;
  if (extent && label == name().first) extent_ = *extent / latest_.extent;
}

std::pair<std::size_t, float> Naming::name() const {
  const auto best = std::ranges::max_element(scores_);
  return {best - scores_.begin(), *best / std::max(votes_, 1.f)};
}

std::optional<Segment> Naming::take(std::size_t cycles) {
  if (waiting_.size() < cycles) return {};
  const Repetition first = waiting_[0], last = waiting_[cycles - 1];
  waiting_.erase(waiting_.begin(), waiting_.begin() + cycles);
  const auto extent = extent_ ? std::optional(*extent_ * first.extent) : std::nullopt;
  return Segment{first.start, last.end, {}, 0, 0, first.turn, extent};
}

}  // namespace anyview
