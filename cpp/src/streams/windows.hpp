#pragma once

#include <span>
#include <vector>

namespace anyview {

/// The lengths of window that a stream judges, and when each is due.
class Windows {
 public:
  /// From the model's durations: of all actions, and of each class.
  Windows(std::span<const float> durations, std::span<const float> class_durations);

  double shortest() const { return lengths_.front(); }
  double longest() const { return lengths_.back(); }
  /// How close frames need to be at most, which bounds the work at any frame rate.
  double spacing() const;

  /// The length of the most overdue window that `available` seconds can fill, or zero. The window
  /// then counts as judged.
  double next(double now, double available);
  void restart();

  /// Whether the class ever takes about this long.
  bool suits(std::size_t label, double seconds) const;

  /// Log-odds to add for a window's length: short ones are many, and so more often right by luck.
  float handicap(double seconds) const;

 private:
  std::span<const float> class_durations_;
  std::vector<double> lengths_, judged_;
  double slack_, typical_ = 0;
};

}  // namespace anyview
