#include "streams/windows.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace anyview {
namespace {

constexpr double kMargin = 1.1, kRatio = 1.35, kMaxLengths = 10;
/// A window is judged again after this share of its length, and at most 16 times a second.
constexpr double kHop = 0.1, kMinHop = 1.0 / 16;
constexpr double kMaxFrames = 512;

double usable(float seconds) { return std::clamp<double>(seconds, 0.3, 600); }

}  // namespace

Windows::Windows(std::span<const float> durations, std::span<const float> class_durations)
    : class_durations_(class_durations) {
  const double low = usable(durations[0]) / kMargin;
  const double range = std::max(usable(durations[1]) / low, kMargin) * kMargin;
  const double steps =
      std::clamp(std::ceil(std::log(range) / std::log(kRatio)), 2.0, kMaxLengths - 1);
  for (int step = 0; step <= steps; ++step) lengths_.push_back(low * std::pow(range, step / steps));
  slack_ = std::max(1.3, std::pow(range, 0.6 / steps));
  typical_ = low * std::sqrt(range);
  restart();
}

double Windows::spacing() const {
  return std::max(std::min(shortest() / 12, 1.0 / 32), longest() / kMaxFrames);
}

double Windows::next(double now, double available) {
  std::size_t chosen = lengths_.size();
  double worst = 1;
  for (std::size_t i = 0; i < lengths_.size() && 0.9 * lengths_[i] <= available; ++i) {
    const double lateness = (now - judged_[i]) / std::max(kHop * lengths_[i], kMinHop);
    if (lateness > worst) worst = lateness, chosen = i;
  }
  if (chosen == lengths_.size()) return 0;
  judged_[chosen] = now;
  return lengths_[chosen];
}

void Windows::restart() {
  judged_.assign(lengths_.size(), -std::numeric_limits<double>::infinity());
}

bool Windows::suits(std::size_t label, double seconds) const {
  return seconds * slack_ >= usable(class_durations_[2 * label]) &&
         seconds <= slack_ * usable(class_durations_[2 * label + 1]);
}

float Windows::handicap(double seconds) const { return float(std::log(seconds / typical_)); }

}  // namespace anyview
