#include "repetition/recurrence.hpp"

#include <algorithm>

namespace anyview::repetition {
namespace {

/// A point adds this to a run's score, less its squared distance as a share of the mean.
constexpr float kMatch = 0.6f;
/// What a run pays to change its lag by one.
constexpr float kDrift = 0.1f;
/// The score that a run needs for each point of its cycle. A poor match takes more cycles to get
/// it.
constexpr float kClear = 0.3f;
/// The share of a cycle that must have come again. The ends of a set are often cut off.
constexpr float kCovered = 0.85f;
/// Out, turn, back and stop.
constexpr std::size_t kShortest = 4;

}  // namespace

std::optional<Cycles> Recurrence::step(const Path& path, std::size_t floor) {
  const std::size_t now = path.end() - 1, longest = std::min(kLongest, now - floor);
  std::optional<Cycles> found;
  std::size_t period = 0;
  float sum = 0;
  Run shorter = {};
  for (std::size_t lag = 1; lag <= longest; ++lag) {
    const float squared = squared_distance(path.pose(now), path.pose(now - lag));
    sum += squared;
    if (lag < kShortest) continue;

    Run run = runs_[lag].score > 0 ? runs_[lag] : Run{0, now, now - lag};
    for (const Run& other : {shorter, runs_[lag + 1]}) {
      if (other.score - kDrift > run.score)
        run = {other.score - kDrift, other.first, other.matched};
    }
    const float mean = sum / float(lag) + 1e-30f;
    run.score += kMatch - squared / mean;
    shorter = runs_[lag];
    runs_[lag] = run;

    const bool covered = float(now - run.first + 1) >= kCovered * float(lag);
    if (!found && covered && run.score > kClear * float(lag)) {
      found = {std::max(run.matched, floor), now}, period = lag;
    }
  }
  // A longer cycle, which this one may be part of, keeps its runs.
  if (found) std::fill_n(runs_.begin(), std::min(2 * period, runs_.size()), Run{});
  return found;
}

}  // namespace anyview::repetition
