#pragma once

#include <optional>
#include <vector>

#include "anyview/count.hpp"
#include "anyview/stream.hpp"

namespace anyview {

/// Names a set of repetitions as a whole, from what was made of each, and keeps those that have yet
/// to be reported.
class Naming {
 public:
  /// So many wait at most.
  static constexpr std::size_t kWaiting = 64;

  explicit Naming(std::size_t labels) : scores_(labels) { waiting_.reserve(kWaiting); }

  void clear();
  void add(const Repetition& repetition);
  /// What was made of the latest repetition. `label` counts among those of its head.
  void vote(std::size_t label, float score, std::optional<float> extent);

  /// The label with the highest mean score, and that mean.
  std::pair<std::size_t, float> name() const;
  /// The set's median as a model measures it.
  std::optional<float> extent() const { return extent_; }
  std::size_t size() const { return latest_.number; }
  double start() const { return start_; }
  /// Whether the segment lies mostly before the end of the latest repetition.
  bool covers(const Segment& it) const { return (it.start + it.end) / 2 < latest_.end; }

  bool has_waiting() const { return !waiting_.empty(); }
  /// Takes so many repetitions from those that wait, and gives their times and extent.
  std::optional<Segment> take(std::size_t cycles);

 private:
  std::vector<float> scores_;
  float votes_ = 0;
  double start_ = 0;
  Repetition latest_ = {};
  std::optional<float> extent_;
  std::vector<Repetition> waiting_;
};

}  // namespace anyview
