#include "repetition/swing.hpp"

#include <algorithm>
#include <cmath>

namespace anyview::repetition {
namespace {

/// In lengths of the axis: the longest trip, and what is near either of its ends.
constexpr float kMost = 2.5f, kNear = 0.15f;
/// The share of the way that a trip must come back.
constexpr float kReturn = 0.65f;
/// The least cosine between the lines of one movement.
constexpr float kAlike = 0.7f;
/// How far each trip pulls the axis towards its own line.
constexpr float kPull = 0.25f;
/// Seconds without coming nearer that end a trip: near where it began, and anywhere else.
constexpr double kSettled = 0.25, kStranded = 2;

float cosine(Pose a, Pose b) {
  return dot(a, b) / (std::sqrt(dot(a, a)) * std::sqrt(dot(b, b)) + 1e-30f);
}

}  // namespace

void Swing::aim(const Path& path, std::size_t from, std::size_t to, std::size_t first) {
  std::ranges::transform(path.pose(to), path.pose(from), axis_.begin(), std::minus());
  squared_length_ = dot(axis_, axis_);
  restart_at(first);
}

std::optional<Trip> Swing::next(const Path& path, double now) {
  const auto at = [&](std::size_t i) { return position(path, i); };
  if (low_ < path.begin()) restart_at(path.end() - 1);
  while (next_ < path.end()) {
    const std::size_t i = next_++;
    const float here = at(i);
    if (stage_ == Stage::home) {
      if (here < at(low_)) low_ = i;
      if (here - at(low_) >= kLeastExtent) stage_ = Stage::away, high_ = i;
    } else if (stage_ == Stage::away) {
      if (here > at(high_)) high_ = i;
      const float way = std::min(at(high_) - at(low_), 1.f);
      if (at(high_) - here >= kReturn * way) stage_ = Stage::returning, back_ = i;
    } else if (here < at(back_)) {
      back_ = i;
    }
    if (stage_ == Stage::returning && here - at(back_) > kNear) {
      if (const auto trip = close(path)) return trip;
    }
  }
  if (stage_ != Stage::returning) return {};
  const double wait = at(back_) - at(low_) < kNear ? kSettled : kStranded;
  return now - path[back_].reached > wait ? close(path) : std::nullopt;
}

std::optional<Trip> Swing::close(const Path& path) {
  const auto at = [&](std::size_t i) { return position(path, i); };
  // From the top down to either side, until it is near the bottom and stops falling or rests.
  const auto foot = [&](std::size_t bottom, int way) {
    std::size_t i = high_;
    while (i != bottom && at(i) > at(bottom) + kNear) i += way;
    while (i != bottom && at(i + way) < at(i) && path[i].left - path[i].reached < kSettled)
      i += way;
    return i;
  };
  const std::size_t start = foot(low_, -1), end = foot(back_, 1), top = high_;
  const float out = at(top) - at(start), in = at(top) - at(end);
  restart_at(end);

  const float along =
      length() * std::max(out / path.distance(start, top), in / path.distance(end, top));
  const std::size_t turn = path.farthest(start, start, end);
  if (along < kAlike || path.distance(start, turn) > kMost * length()) return {};
  const Pose a = path.pose(start), b = path.pose(top), c = path.pose(end);
  std::swap(line_, last_line_);
  for (std::size_t k = 0; k < axis_.size(); ++k) {
    line_[k] = b[k] - (a[k] + c[k]) / 2;
    axis_[k] += kPull * (line_[k] - axis_[k]);
  }
  squared_length_ = dot(axis_, axis_);
  return Trip{.first = start,
              .last = end,
              .start = path[start].left,
              .turn = path[turn].reached,
              .end = path[end].reached,
              .distance = path.distance(start, turn),
              .likeness = cosine(line_, last_line_)};
}

bool Swing::is_like(const Swing& other) const {
  const auto [shorter, longer] = std::minmax({length(), other.length()});
  return shorter > kLeastExtent * longer && std::abs(cosine(axis_, other.axis_)) > kAlike;
}

float Swing::length() const { return std::sqrt(squared_length_); }

float Swing::position(const Path& path, std::size_t i) const {
  return dot(path.pose(i), axis_) / squared_length_;
}

void Swing::restart_at(std::size_t i) { stage_ = Stage::home, low_ = i, next_ = i + 1; }

}  // namespace anyview::repetition
