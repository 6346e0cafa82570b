#include "tracking/hand_tracker.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "support/require.hpp"
#include "tracking/hand_settings.hpp"
#include "tracking/search.hpp"

namespace anyview {
namespace {

constexpr auto kReading = kHands.reading;
constexpr auto kWrists = kHands.wrists;
constexpr auto kPalms = kHands.palms;
constexpr auto kCloseUps = kHands.close_ups;

/// The mean between the same joints, in sides of the larger region.
double apart(const Hand& a, const Hand& b) {
  double sum = 0;
  for (std::size_t j = 0; j < Hand::kJoints; ++j) sum += (a.pixels[j] - b.pixels[j]).length();
  return sum / Hand::kJoints / std::max(a.region.side, b.region.side);
}

/// Moves the wrist to its place in the picture. False if metres and pixels do not agree.
bool place(Hand& hand, Ruler& ruler, const Frame& frame) {
  const double zoom = ruler.measure({hand.joints, hand.pixels, {}}, frame.seconds).zoom;
  const Point pixel = hand.pixels[0];
  const Vector wrist{pixel.x - float(frame.image.width) / 2,
                     float(frame.image.height) / 2 - pixel.y, 0};
  const Vector shift = float(1 / zoom) * wrist - hand.joints[0];
  for (Vector& joint : hand.joints) joint = joint + shift;
  return std::isfinite(shift.length());
}

/// If the pause since `last` is over, it begins anew.
bool is_due(const Frame& frame, double& last, double pause) {
  if (frame.seconds - last < pause) return false;
  last = frame.seconds;
  return true;
}

bool has_person(std::span<const Sighting> people) {
  return std::ranges::any_of(people, [](const Sighting& each) { return each.track->proven(); });
}

}  // namespace

HandTracker::HandTracker(std::shared_ptr<const HandReader> reader, const Layout& bodies)
    : reader_(std::move(reader)) {
  require(!reader_ || bodies.name == "blazepose33",
          "hands need an estimator with the joints of blazepose33");
}

std::vector<HandSighting> HandTracker::step(const Frame& frame, std::vector<Sighting>& people) {
  if (!reader_) return {};
  std::erase_if(bodies_, [&](const auto& each) {
    return !std::ranges::count(people, each.first, &Sighting::track);
  });
  follow(frame);
  unmask(frame, people);
  search_wrists(frame, people);
  give_out(frame.image, people);
  search_palms(frame, people);
  unmask(frame, people);
  give_out(frame.image, people);
  seconds_ = frame.seconds;
  return sightings();
}

/// Moves each region until it frames its hand. All are read together, for a GPU's sake.
std::vector<std::optional<Hand>> HandTracker::home_in(const Image& image,
                                                      std::vector<Region> regions,
                                                      bool are_new) const {
  std::vector<std::optional<Hand>> hands(regions.size());
  std::vector<std::size_t> open(regions.size());
  std::iota(open.begin(), open.end(), 0);
  for (int turn = 0; turn < kReading.most; ++turn) {
    std::size_t left = 0;
    for (std::size_t k = 0; Hand& hand : reader_->read(image, regions)) {
      const Region crop = regions[k];
      const std::size_t at = open[k++];
      hands[at].reset();
      if (!(hand.presence >= kReading.hint) || (are_new && is_followed(hand))) continue;
      if (hand.region.distance(crop) > (are_new ? kReading.settled : kReading.near)) {
        regions[left] = hand.region, open[left++] = at;
      }
      hands[at] = std::move(hand);
    }
    regions.resize(left);
  }
  return hands;
}

bool HandTracker::is_followed(const Hand& hand) const {
  return std::ranges::any_of(
      hands_, [&](const Followed& other) { return apart(hand, other.hand) < kReading.same; });
}

void HandTracker::follow(const Frame& frame) {
  std::vector<Followed> before = std::exchange(hands_, {});
  std::vector<Region> regions;
  for (const Followed& each : before) regions.push_back(each.hand.region);
  std::vector<std::optional<Hand>> read = home_in(frame.image, regions, false);

  // Of two crops on one hand, the one that has slid there has come the longer way.
  std::multimap<double, std::size_t> by_way;
  for (std::size_t k = 0; k < read.size(); ++k) {
    if (read[k] && read[k]->presence >= kReading.present) {
      by_way.emplace(apart(*read[k], before[k].hand), k);
    }
  }
  const float kept = float(std::exp((seconds_ - frame.seconds) / kHands.sides.memory_seconds));
  for (const auto& [way, k] : by_way) {
    Hand& hand = *read[k];
    if (is_followed(hand) || !place(hand, before[k].ruler, frame)) continue;
    hand.rightness = std::lerp(hand.rightness, before[k].hand.rightness, kept);
    before[k].hand = std::move(hand);
    hands_.push_back(std::move(before[k]));
  }
}

void HandTracker::admit(const Frame& frame, std::vector<Region> regions, float sure) {
  for (std::optional<Hand>& hand : home_in(frame.image, std::move(regions), true)) {
    Ruler ruler;
    if (hand && hand->presence >= sure && !is_followed(*hand) && place(*hand, ruler, frame)) {
      hands_.push_back({{std::move(*hand), nullptr}, ruler});
    }
  }
}

std::vector<HandTracker::Wrist*> HandTracker::bare_wrists(const Frame& frame,
                                                          std::span<const Sighting> people) {
  give_out(frame.image, people);
  const std::vector<HandSighting> known = sightings();
  std::vector<Wrist*> bare;
  for (const Sighting& each : people) {
    for (std::size_t side = 0; const Hand* hand : by_side(known, each.track.get(), each.pose)) {
      Wrist& wrist = bodies_.at(each.track).wrists[side];
      const std::optional<Region> region = hand_region(frame.image, each.pose, side++);
      if (hand || !region) {
        wrist = {.paid_until = wrist.paid_until};
      } else {
        wrist.bare_since = std::fmin(wrist.bare_since, frame.seconds), wrist.region = *region;
        bare.push_back(&wrist);
      }
    }
  }
  return bare;
}

/// Looks at each wrist that has no hand, and ever less often while it finds none.
void HandTracker::search_wrists(const Frame& frame, std::span<const Sighting> people) {
  std::vector<Region> regions;
  for (Wrist* wrist : bare_wrists(frame, people)) {
    const bool has_moved = wrist->region.distance(wrist->tried) > kWrists.moved;
    const double most = has_moved ? kWrists.moving_pause : kWrists.still_pause;
    if (is_due(frame, wrist->tried_at,
               std::min(kWrists.backing_off * (frame.seconds - wrist->bare_since), most))) {
      regions.push_back(wrist->tried = wrist->region);
    }
  }
  admit(frame, std::move(regions), kReading.sure);
  for (Wrist* wrist : bare_wrists(frame, people)) {
    if (wrist->paid_until > frame.seconds) continue;
    wrist->paid_until =
        std::max(wrist->paid_until, frame.seconds - kWrists.savings) + kWrists.still_pause;
    const auto [x, y, side, angle] = wrist->region;
    search_in(frame, {x, y, kWrists.view * side}, kReading.sure);
  }
}

void HandTracker::search_palms(const Frame& frame, std::span<const Sighting> people) {
  bool wanted =
      !has_person(people) && hands_.size() < 2 &&
      is_due(frame, searched_at_, hands_.empty() ? kPalms.empty_pause : kPalms.single_pause);
  for (const Sighting& each : people) {
    wanted |= !std::ranges::count(hands_, each.track, &Followed::owner) &&
              is_due(frame, bodies_.at(each.track).searched_at, kPalms.body_pause);
  }
  while (wanted) {
    const Nudge zoom{0, kPalms.zooms[searches_++ % kPalms.zooms.size()]};
    search_in(frame, nudged(wide_views(frame.image).front().region, zoom), kReading.sure_alone);
    // A photo has no later turn.
    wanted = hands_.empty() && searches_ < kPalms.zooms.size();
  }
}

void HandTracker::search_in(const Frame& frame, const Region& view, float sure) {
  std::vector<Region> regions = reader_->detect(frame.image, view);
  std::erase_if(regions, [&](const Region& region) {
    return std::ranges::any_of(hands_, [&](const Followed& it) {
      return it.hand.region.distance(region) < kReading.near;
    });
  });
  regions.resize(std::min<std::size_t>(regions.size(), 2));
  admit(frame, std::move(regions), sure);
}

/// Only a new body is doubted, so that nobody vanishes who holds a hand up to the camera.
void HandTracker::unmask(const Frame& frame, std::vector<Sighting>& people) {
  std::erase_if(people, [&](const Sighting& each) {
    Body& body = bodies_.try_emplace(each.track, Body{frame.seconds}).first->second;
    if (frame.seconds - body.doubted_at >= kCloseUps.doubt_seconds) return false;
    const auto is_it = [&](const Followed& it) {
      return explains(frame.image, it.hand, each.pose);
    };
    if (std::ranges::any_of(hands_, is_it)) body.doubted_at = frame.seconds, body.is_hand = true;
    return body.is_hand;
  });
}

/// A hand stays with its body while it is in reach, or else goes to the nearest that lacks one.
/// Beside a person, a hand that is nobody's is dropped.
void HandTracker::give_out(const Image& image, std::span<const Sighting> people) {
  std::multimap<std::pair<bool, double>, std::pair<Followed*, const Sighting*>> claims;
  for (Followed& followed : hands_) {
    const std::shared_ptr<Standing> former = std::exchange(followed.owner, nullptr);
    const double share = share_of(image, followed.hand);
    // Within a body that is not proven, it may be an animal's leg.
    const auto holds = [&](const Sighting& each) { return overlap(followed.hand, each.pose); };
    const bool is_held = std::ranges::any_of(people, holds);
    followed.is_near = share > (is_held ? kCloseUps.filling : kCloseUps.near);
    for (const Sighting& each : people) {
      const double distance = gap(followed.hand, each.pose);
      // The wrist of a hand that is held up to the camera is often misplaced.
      if (distance < kWrists.reach || share > kCloseUps.filling) {
        claims.insert({{each.track != former, distance}, {&followed, &each}});
      }
    }
  }
  for (const auto& [rank, claim] : claims) {
    const auto [followed, person] = claim;
    if (!followed->owner && std::ranges::count(hands_, person->track, &Followed::owner) < 2) {
      followed->owner = person->track;
    }
  }
  std::erase_if(
      hands_, [&](const Followed& it) { return !it.owner && (has_person(people) || !it.is_near); });
}

}  // namespace anyview
