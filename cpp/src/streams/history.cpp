#include "streams/history.hpp"

#include <algorithm>

namespace anyview {

History::History(std::size_t joints, double seconds, double spacing)
    : joint_count_(joints),
      kept_(std::size_t(seconds / spacing) + 2),
      spacing_(spacing),
      joints_(2 * kept_ * joints * 3),
      confidence_(2 * kept_ * joints),
      times_(2 * kept_) {}

bool History::add(const Clip& frame) {
  const double seconds = frame.times[0];
  if (!empty() && seconds - newest() < spacing_) return false;
  if (count_ == times_.size()) {
    const auto keep_second_half = [](auto& values) {
      std::copy(values.begin() + values.size() / 2, values.end(), values.begin());
    };
    keep_second_half(joints_), keep_second_half(confidence_), keep_second_half(times_);
    count_ = kept_;
  }
  std::ranges::copy(frame.joints, &joints_[count_ * joint_count_ * 3]);
  float* trust = &confidence_[count_ * joint_count_];
  std::fill(std::ranges::copy(frame.confidence, trust).out, trust + joint_count_, 1.f);
  up_ = frame.up;
  times_[count_++] = seconds;
  return true;
}

Clip History::last(std::size_t count) const {
  return frames(count_ - std::min(count, count_), count_);
}

Clip History::between(double start, double end) const {
  const std::span times(times_.data(), count_);
  const auto nearest = [&](double time) {
    const std::size_t k = std::ranges::lower_bound(times.first(count_ - 1), time) - times.begin();
    // The bias settles a tie the same way on any clock.
    return k - (k > 0 && time - times[k - 1] < 0.99 * (times[k] - time));
  };
  return frames(nearest(start), nearest(end) + 1);
}

Clip History::frames(std::size_t first, std::size_t end) const {
  const auto part = [&](const auto& values, std::size_t width) {
    return std::span(values).subspan(first * width, (end - first) * width);
  };
  return {part(joints_, joint_count_ * 3), part(times_, 1), part(confidence_, joint_count_), up_,
          /*sparse=*/true};
}

}  // namespace anyview
