#include "repetition/finder.hpp"

#include <algorithm>
#include <limits>

namespace anyview::repetition {
namespace {

/// The shortest axis, in body sizes. Breathing and the sway of standing stay under it.
constexpr float kSmallest = 0.04f;
/// A pose is held while the body stays within so many body sizes of it.
constexpr float kNear = 0.045f;

}  // namespace

float median(std::span<float> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

Finder::Finder(std::size_t joints, Up up)
    : path_(joints, up), candidate_(path_.width()), swing_(path_.width()) {
  // A trip takes two points or more, and held ones may be older than the path.
  confirmed_.reserve(Path::kKept / 2 + Candidate::kMostTrips);
  distances_.reserve(confirmed_.capacity());
}

void Finder::add(const float* row, double seconds) {
  confirmed_.clear(), distances_.clear();
  if (row && path_.add(row, seconds)) {
    floor_ = std::max(floor_, path_.begin());
    last_moved_ = reached_last_pose();
    follow(seconds);
    if (const auto cycles = recurrence_.step(path_, floor_)) consider(*cycles);
  }
  follow(seconds);
  if (beat_ > 0 && seconds - ended_ > 2 * beat_) count_ = 0;
  if (count_ > 0 && seconds - ended_ > (swing_.is_under_way() ? kLongestRest : patience_)) {
    count_ = 0;
    // The next set is often of the same movement.
    if (!candidate_.active()) candidate_.resume(swing_, seconds);
  }
}

void Finder::finish() {
  confirmed_.clear(), distances_.clear();
  follow(std::numeric_limits<double>::infinity());
  path_.clear(), recurrence_.restart();
  floor_ = count_ = 0;
  last_moved_.reset();
}

double Finder::reached_last_pose() const {
  const float near = kNear * path_.body_size();
  std::size_t first = path_.end() - 1;
  while (first > path_.begin() && path_.distance(first - 1, path_.end() - 1) < near) --first;
  return path_[first].reached;
}

void Finder::follow(double now) {
  while (true) {
    if (const auto trip = count_ > 0 ? swing_.next(path_, now) : std::nullopt) {
      if (trip->distance >= kLeastExtent * usual_distance()) report({&*trip, 1});
    } else if (candidate_.follow(path_, now)) {
      accept_candidate();
    } else {
      return;
    }
  }
}

void Finder::consider(Cycles cycles) {
  const auto [one, other] = path_.diameter(cycles.first, cycles.last);
  const float length = path_.distance(one, other);
  if (!(length > kSmallest * path_.body_size())) return;
  // A cycle within a larger trip that is under way is part of it, unless that trip never returns.
  const auto contains = [&](const Swing& swing, double since) {
    return swing.is_under_way() && kLarger * length < swing.length() &&
           path_[cycles.last].reached - since < kRest;
  };
  if (count_ > 0 && contains(swing_, ended_)) return;
  if (candidate_.active() && contains(candidate_.swing(), candidate_.last_seen())) return;
  if (candidate_.trips().size() > 1) {
    const bool overlaps = candidate_.trips().back().last > cycles.first;
    if (overlaps && length < kLarger * candidate_.length()) return;
    if (!overlaps && candidate_.suffices()) accept_candidate();
  }
  candidate_.aim(path_, one, other, floor_);
}

void Finder::accept_candidate() {
  const std::span trips = candidate_.trips();
  if (!swing_.is_like(candidate_.swing()) || trips[0].start - ended_ > patience_) count_ = 0;
  swing_ = candidate_.swing();
  beat_ = candidate_.suffices() ? 0 : (trips.back().end - trips[0].start) / double(trips.size());
  report(trips);
}

void Finder::report(std::span<const Trip> trips) {
  std::size_t number = count_;
  for (const Trip& trip : trips)
    latest_distances_[count_++ % latest_distances_.size()] = trip.distance;
  const float usual = usual_distance();
  for (const Trip& trip : trips) {
    if (number > 0) patience_ = patience_after(trip.start - ended_);
    ended_ = trip.end;
    confirmed_.push_back({trip.start, trip.end, trip.turn, trip.distance / usual, ++number});
    distances_.push_back(trip.distance);
  }
  floor_ = std::max(trips.back().last, path_.begin());
  candidate_.drop(), recurrence_.restart();
}

float Finder::usual_distance() const {
  auto distances = latest_distances_;
  return median(std::span(distances).first(std::min(count_, distances.size())));
}

}  // namespace anyview::repetition
