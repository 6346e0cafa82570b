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

bool History::add(std::span<const float> joints, double seconds,
                  std::span<const float> confidence) {
  if (!empty() && seconds - newest() < spacing_) return false;
  if (count_ == times_.size()) {
    const auto keep_second_half = [](auto& values) {
      std::copy(values.begin() + values.size() / 2, values.end(), values.begin());
    };
    keep_second_half(joints_), keep_second_half(confidence_), keep_second_half(times_);
    count_ = kept_;
  }
  std::ranges::copy(joints, &joints_[count_ * joint_count_ * 3]);
  float* trust = &confidence_[count_ * joint_count_];
  std::fill(std::ranges::copy(confidence, trust).out, trust + joint_count_, 1.f);
  times_[count_++] = seconds;
  return true;
}

Clip History::last(double seconds) const {
  const std::span times(times_.data(), count_);
  const std::size_t first = std::ranges::lower_bound(times, newest() - seconds) - times.begin();
  const auto frames = [&](const std::vector<float>& values, std::size_t width) {
    return std::span(values).subspan(first * width, (count_ - first) * width);
  };
  return {frames(joints_, joint_count_ * 3), times.subspan(first),
          frames(confidence_, joint_count_), Up::unknown, /*sparse=*/true};
}

}  // namespace anyview
