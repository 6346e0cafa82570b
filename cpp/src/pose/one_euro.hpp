#pragma once

#include <optional>
#include <span>
#include <vector>

namespace anyview {

/// The 1€ filter (Casiez, Roussel and Vogel, 2012) smooths what is slow and follows what is fast.
/// Its cutoff is `min_cutoff + beta * speed` in hertz, with the speed itself smoothed.
struct OneEuro {
  double min_cutoff, beta, speed_cutoff = 1;

  /// Filters one row for each time: the mean of a forward and a backward pass, whose lags cancel.
  void both_ways(std::span<float> rows, std::span<const double> times) const;
};

/// Filters some signals, forward or backward in time. Without settings it changes nothing.
class RunningFilter {
 public:
  explicit RunningFilter(std::optional<OneEuro> settings) : settings_(settings) {}

  /// Speeds are measured in units of `scale` a second. A signal starts anew after a NaN.
  void apply(std::span<float> values, double seconds, double scale = 1);

 private:
  struct Signal {
    float raw, smooth, speed;
  };
  std::optional<OneEuro> settings_;
  std::vector<Signal> signals_;
  double seconds_ = 0;
};

}  // namespace anyview
