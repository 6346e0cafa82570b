#include "pose/one_euro.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace anyview {

void OneEuro::both_ways(std::span<float> rows, std::span<const double> times) const {
  if (times.empty()) return;
  const std::size_t width = rows.size() / times.size();
  std::vector<float> other(rows.begin(), rows.end());
  RunningFilter forward(*this), backward(*this);
  for (std::size_t k = 0, back = times.size() - 1; k < times.size(); ++k, --back) {
    forward.apply(rows.subspan(k * width, width), times[k]);
    backward.apply(std::span(other).subspan(back * width, width), times[back]);
  }
  std::ranges::transform(rows, other, rows.begin(), [](float a, float b) { return (a + b) / 2; });
}

void RunningFilter::apply(std::span<float> values, double seconds, double scale) {
  if (!settings_) return;
  signals_.resize(values.size(), {NAN, NAN, 0});
  const double step = std::max(std::abs(seconds - std::exchange(seconds_, seconds)), 1e-6);
  const auto weight = [step](double cutoff) {
    const double turn = 2 * std::numbers::pi * step * cutoff;
    return float(turn / (turn + 1));
  };
  for (std::size_t k = 0; k < values.size(); ++k) {
    auto& [raw, smooth, speed] = signals_[k];
    const float value = values[k], moved = value - std::exchange(raw, value);
    if (std::isfinite(moved)) {
      speed += weight(settings_->speed_cutoff) * (float(moved / (step * scale)) - speed);
      smooth +=
          weight(settings_->min_cutoff + settings_->beta * std::abs(speed)) * (value - smooth);
    } else {
      smooth = value, speed = 0;
    }
    values[k] = smooth;
  }
}

}  // namespace anyview
