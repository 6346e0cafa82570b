#include "repetition/candidate.hpp"

#include <algorithm>
#include <limits>

namespace anyview::repetition {
namespace {

/// Seconds for which trips must go on unbroken.
constexpr double kProof = 4;
/// In body sizes. Trackers flicker by this much, but keep no rhythm: a fainter movement needs so
/// many trips, of which none comes this many times sooner or later than the one before it did.
constexpr float kFaint = 0.1f;
constexpr std::size_t kFaintTrips = 6;
constexpr double kSteady = 1.4;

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
  begin(path, path[path.end() - 1].reached);
}

void Candidate::resume(const Path& path, const Swing& swing, double now) {
  swing_ = swing;
  begin(path, now);
}

void Candidate::begin(const Path& path, double now) {
  active_ = true, last_seen_ = now;
  length_ = swing_.length(), faint_ = length_ < kFaint * path.body_size();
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
  if (!trips_.empty() && trip.start - trips_.back().end > kLongestRest) trips_.clear();
  if (trips_.size() > 1) {
    const Trip &earlier = trips_.end()[-2], &last = trips_.back();
    const auto [shorter, longer] = std::minmax({last.turn - earlier.turn, trip.turn - last.turn});
    const bool is_stray =
        trips_.size() == 2 && last.start - earlier.end > patience_after(trip.start - last.end);
    if (is_stray || (faint_ && longer > kSteady * shorter)) {
      trips_.erase(trips_.begin(), trips_.end() - 1);
    }
  }
  const std::size_t since =
      trips_.empty() ? trip.first : std::max(trips_.back().last, path.begin());
  const auto [one, other] = path.diameter(since, trip.last);
  trips_.push_back(trip);
  const bool is_broken = path.distance(one, other) > kLarger * length_;
  unbroken_ = is_broken ? 0 : std::min(unbroken_ + 1, trips_.size());
  last_seen_ = std::max(last_seen_, trip.end);
}

bool Candidate::is_proven() const {
  if (trips_.size() == kMostTrips) return true;
  return unbroken_ >= (faint_ ? kFaintTrips : 2) &&
         trips_.back().end - trips_[trips_.size() - unbroken_].start >= kProof;
}

}  // namespace anyview::repetition
