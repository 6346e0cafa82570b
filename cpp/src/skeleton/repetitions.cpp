#include "skeleton/repetitions.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/curves.hpp"

namespace anyview {
namespace {

// Distances between poses, as shares of the farthest that the clip goes from its first pose.
constexpr float kMoved = 0.2f, kBack = 0.3f, kAway = 0.6f, kAlike = 0.5f;
/// One repetition may leave the first pose this many times, as with a step on each side.
constexpr std::size_t kMaxDepartures = 3;

/// How far each frame's pose is from that of one frame.
class Departures {
 public:
  Departures(Curve curve, std::size_t from, Scratch& scratch)
      : squares_(scratch.take<float>(curve.frames)) {
    dispatch([&]<Isa I> { kernels::squared_pose_distances<I>(curve, from, squares_); });
    farthest_ = noise_ = *std::max_element(squares_, squares_ + curve.frames);
    for (std::size_t k = 0; k < curve.frames; ++k) {
      if (k != from) noise_ = std::min(noise_, squares_[k]);
    }
  }

  float operator[](std::size_t k) const { return squares_[k]; }
  float reach() const { return farthest_; }
  /// The square of the distance that is this share of the way, beyond the sensor's noise.
  float level(float share) const { return noise_ + share * share * (farthest_ - noise_); }

 private:
  float* squares_;
  float noise_, farthest_;
};

}  // namespace

std::span<Curve> repetitions(Curve curve, float strays, Scratch& scratch) {
  const Departures distance(curve, 0, scratch);
  std::size_t *peaks = scratch.take<std::size_t>(curve.frames), count = 0;
  bool away = false;
  for (std::size_t k = 0; k < curve.frames; ++k) {
    if (!away && distance[k] > distance.level(kAway)) away = true, peaks[count++] = k;
    if (away && distance[k] > distance[peaks[count - 1]]) peaks[count - 1] = k;
    away &= distance[k] > distance.level(kBack);
  }
  // A recording may be stopped in the middle of a last departure.
  const std::size_t returned = count - away;
  const auto recurs_every = [&](std::size_t period) {
    const std::size_t times = returned / period, allowed = std::size_t(strays * float(times));
    const auto is_typical = [&](std::size_t peak) {
      const Scratch::Mark mark = scratch.mark();
      const Departures from_peak(curve, peaks[peak], scratch);
      std::size_t unlike = 0;
      for (std::size_t i = peak % period; i < returned; i += period) {
        unlike += from_peak[peaks[i]] >= kAlike * kAlike * distance.reach();
      }
      scratch.rewind(mark);
      return unlike <= allowed;
    };
    for (std::size_t peak = times / 2 * period; peak < (times / 2 + 1) * period; ++peak) {
      // The middle one may itself be a stray.
      if (!is_typical(peak) && !(allowed > 0 && is_typical(peak - period))) return false;
    }
    return true;
  };
  const std::size_t longest = std::min(kMaxDepartures, returned / 2);
  std::size_t period = 1;
  while (period <= longest && !recurs_every(period)) ++period;

  const std::size_t whole = period > longest ? 1 : returned / period;
  const std::span parts(scratch.take<Curve>(whole), whole);
  for (std::size_t i = 0, first = 0; i < whole; ++i) {
    std::size_t last = curve.frames - 1;
    if (const std::size_t next = (i + 1) * period; whole > 1 && next < count) {
      last = peaks[next - 1];
      for (std::size_t k = last; k < peaks[next]; ++k)
        last = distance[k] < distance[last] ? k : last;
    }
    parts[i] = curve.part(first, last + 1);
    first = last;
  }
  return parts;
}

Excursion excursion_of(Curve curve, Scratch& scratch) {
  const Departures distance(curve, 0, scratch);
  std::size_t k = 0;
  while (distance[k] < distance.reach()) ++k;
  float size = 1e-30f;
  for (std::size_t i = 3; i < curve.width; ++i)
    size += std::pow(curve.rows[i] - curve.rows[i % 3], 2.f);
  return {curve.times[k], std::sqrt(distance.reach() / size),
          std::sqrt(distance[curve.frames - 1] / (distance.reach() + 1e-30f))};
}

Curve without_idle_ends(Curve curve, double margin, Scratch& scratch) {
  const std::size_t end = curve.frames - 1;
  const Departures from_start(curve, 0, scratch), from_end(curve, end, scratch);
  std::size_t first = 0, last = end;
  while (first < end && from_start[first + 1] <= from_start.level(kMoved)) ++first;
  while (last > 0 && from_end[last - 1] <= from_end.level(kMoved)) --last;
  if (first >= last) return curve;
  // The excess keeps a frame that lies exactly on the margin, whatever the clock's rounding.
  const double seconds = 1.001 * margin * (curve.times[last] - curve.times[first]);
  const double from = curve.times[first] - seconds, to = curve.times[last] + seconds;
  while (first > 0 && curve.times[first - 1] >= from) --first;
  while (last < end && curve.times[last + 1] <= to) ++last;
  return curve.part(first, last + 1);
}

}  // namespace anyview
