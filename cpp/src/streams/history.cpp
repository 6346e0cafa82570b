#include "streams/history.hpp"

#include <algorithm>

namespace anyview {

History::History(std::size_t joints, double seconds, double spacing)
    : joint_count_(joints),
      kept_(std::size_t(seconds / spacing) + 2),
      spacing_(spacing),
      joints_(2 * kept_ * joints * 3),
      confidence_(2 * kept_ * joints),
      times_{std::vector<double>(2 * kept_), std::vector<double>(2 * kept_)} {}

void History::add(const Clip& frame, bool is_held) {
  auto& [real, busy] = times_;
  if (count_ == real.size()) {
    const auto keep_second_half = [](auto&... values) {
      (std::copy(values.begin() + values.size() / 2, values.end(), values.begin()), ...);
    };
    keep_second_half(joints_, confidence_, real, busy);
    count_ = kept_;
  }
  std::ranges::copy(frame.joints, &joints_[count_ * joint_count_ * 3]);
  float* trust = &confidence_[count_ * joint_count_];
  std::fill(std::ranges::copy(frame.confidence, trust).out, trust + joint_count_, 1.f);
  up_ = frame.up;
  const double now = real[count_] = frame.times[0];
  busy[count_] = empty() ? now : newest(Clock::busy) + (is_held ? 0 : now - newest());
  ++count_;
}

Clip History::last(std::size_t count) const {
  return frames(count_ - std::min(count, count_), count_, Clock::real);
}

Clip History::between(double start, double end, Clock clock) const {
  return frames(nearest(start, clock), nearest(end, clock) + 1, clock);
}

std::size_t History::nearest(double time, Clock clock) const {
  const std::span all = times(clock);
  const std::size_t k = std::ranges::lower_bound(all.first(count_ - 1), time) - all.begin();
  // The bias settles a tie the same way on any clock.
  return k - (k > 0 && time - all[k - 1] < 0.99 * (all[k] - time));
}

Clip History::frames(std::size_t first, std::size_t end, Clock clock) const {
  const auto part = [&](const auto& values, std::size_t width) {
    return std::span(values).subspan(first * width, (end - first) * width);
  };
  return {part(joints_, joint_count_ * 3), part(times(clock), 1), part(confidence_, joint_count_),
          up_, /*sparse=*/true};
}

}  // namespace anyview
