#include "repetition/candidate.hpp"

#include <algorithm>
#include <limits>

namespace anyview::repetition {
namespace {

/// Seconds for which trips must go on unbroken.
constexpr double kProof = 4;
/// The least cosine between the lines of two trips that make a set by themselves.
constexpr float kTwins = 0.85f;
/// In body sizes. People sway by this much, but slowly, and trackers flicker by it, but keep no
/// rhythm. So a fainter movement needs so many trips of at most so many seconds, none of which
/// takes this many times more or less than the others.
constexpr float kFaint = 0.1f;
constexpr std::size_t kFaintTrips = 7;
constexpr double kSlowest = 1.25, kSteady = 1.3;

bool keeps_rhythm(std::span<const Trip> trips, const Trip& next) {
  const double usual = (trips.back().turn - trips[0].turn) / double(trips.size() - 1);
  const auto [shorter, longer] = std::minmax({usual, next.turn - trips.back().turn});
  return longer < std::min(kSlowest, kSteady * shorter);
}

}  // namespace

double patience_after(double rest) { return std::clamp(3 * rest, kRest, kLongestRest); }

Candidate::Candidate(std::size_t width) : swing_(width) { trips_.reserve(kMostTrips); }

void Candidate::aim(const Path& path, std::size_t one, std::size_t other, std::size_t floor) {
  const auto first_start = [&](std::size_t home, std::size_t turn) {
    swing_.aim(path, home, turn, floor);
    const auto trip = swing_.next(path, std::numeric_limits<double>::infinity());
    return trip ? trip->first : path.end();
  };
  // A movement starts from the end of its axis that the body left first.
  if (first_start(other, one) < first_start(one, other)) std::swap(one, other);
  swing_.aim(path, one, other, floor);
  begin(path[path.end() - 1].reached);
}

void Candidate::resume(const Swing& swing, double now) {
  swing_ = swing;
  begin(now);
}

void Candidate::begin(double now) {
  active_ = true, last_seen_ = now;
  length_ = swing_.length();
  trips_.clear();
}

bool Candidate::follow(const Path& path, double now) {
  if (!active_) return false;
  while (const auto trip = swing_.next(path, now)) {
    hold(path, *trip);
    if (is_proven()) return true;
  }
  if (suffices() && now - last_seen_ > kRest) return true;
  if (now - last_seen_ > kLongestRest) drop();
  return false;
}

void Candidate::hold(const Path& path, const Trip& trip) {
  const float least = kFaint * path.body_size();
  faint_ = trip.distance < least;
  const bool is_stale = !trips_.empty() && trip.start - trips_.back().end > kLongestRest;
  if (is_stale || trips_.size() == kMostTrips) trips_.clear();
  if (trips_.size() > 1) {
    const Trip &first = trips_[0], &last = trips_.back();
    const bool first_is_stray =
        trips_.size() == 2 && last.start - first.end > patience_after(trip.start - last.end);
    if (first_is_stray || (faint_ && !twins_ && !keeps_rhythm(trips_, trip))) {
      trips_.erase(trips_.begin(), trips_.end() - 1);
    }
  }
  const bool is_twin = !trips_.empty() && trip.likeness >= kTwins &&
                       std::min(trips_.back().distance, trip.distance) >= least;
  twins_ = is_twin || (twins_ && trips_.size() > 1);

  const std::size_t since =
      trips_.empty() ? trip.first : std::max(trips_.back().last, path.begin());
  const auto [one, other] = path.diameter(since, trip.last);
  trips_.push_back(trip);
  const bool is_broken = path.distance(one, other) > kLarger * length_;
  unbroken_ = is_broken ? 0 : std::min(unbroken_ + 1, trips_.size());
  last_seen_ = std::max(last_seen_, trip.end);
}

bool Candidate::is_proven() const {
  if (twins_ && trips_.size() == kMostTrips) return true;
  const bool are_enough = twins_ ? unbroken_ >= 2 : faint_ && unbroken_ >= kFaintTrips;
  return are_enough && trips_.back().end - trips_[trips_.size() - unbroken_].start >= kProof;
}

}  // namespace anyview::repetition
