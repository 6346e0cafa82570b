#include "tracking/footage.hpp"

#include <algorithm>
#include <iterator>

namespace anyview {
namespace {

std::vector<Sighting> proven(std::vector<Sighting> sightings) {
  std::erase_if(sightings, [](const Sighting& each) { return !each.track->proven(); });
  return sightings;
}

}  // namespace

Footage::Footage(std::shared_ptr<const Estimator> estimator,
                 std::shared_ptr<const HandReader> hands, bool main_only, double stretch)
    : reader_(std::make_shared<Reader>(std::move(estimator))),
      hand_reader_(std::move(hands)),
      main_only_(main_only),
      stretch_(stretch) {}

Tracker Footage::fresh_tracker(double seconds) const {
  return {reader_, main_only_ ? kTracking.file.contenders : kTracking.file.people, main_only_,
          seconds < stretch_};
}

void Footage::take_over(Tracker fresh) {
  tracker_ = std::move(fresh);
  hands_ = {hand_reader_, reader_->estimator->layout};
}

void Footage::record(const Frame& frame, std::vector<Sighting> sightings) {
  std::vector<HandSighting> hands = hands_.step(frame, sightings);
  moments_.push_back({frame.seconds, std::move(sightings), std::move(hands)});
}

void Footage::push(const Frame& frame) {
  const auto stretch_at = [&](double seconds) { return std::floor(seconds / stretch_); };
  if (moments_.empty() || stretch_at(frame.seconds) != stretch_at(moments_.back().seconds)) {
    Tracker fresh = fresh_tracker(frame.seconds);
    std::vector<Sighting> found = fresh.step(frame);
    if (moments_.empty()) opening_ = proven(found);
    if (are_everybody(proven(found))) {
      take_over(std::move(fresh));
      record(frame, std::move(found));
      return;
    }
  }
  record(frame, tracker_->step(frame));
}

void Footage::push_photo(const Frame& photo) {
  take_over(fresh_tracker(0));
  record(photo, tracker_->study(photo));
}

bool Footage::append(Footage& next) {
  if (next.moments_.empty()) return true;
  if (!are_everybody(next.opening_)) return false;
  std::ranges::move(next.moments_, std::back_inserter(moments_));
  next.moments_.clear();
  tracker_ = std::move(next.tracker_), hands_ = std::move(next.hands_);
  return true;
}

/// Some can be followed but not found. Nor does a fresh tracker know what speaks against a dog.
bool Footage::are_everybody(std::span<const Sighting> found) const {
  return !tracker_ || std::ranges::all_of(tracker_->in_mind(), [&](const Sighting* last) {
    const auto is_them = [&](const Sighting& each) {
      return same_body(each.pose, last->pose) &&
             each.look.difference(last->look) < kTracking.looks.same;
    };
    return !last->track->firm || (last->track->proven() && std::ranges::any_of(found, is_them));
  });
}

}  // namespace anyview
