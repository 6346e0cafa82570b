#include "tracking/arms.hpp"

#include <algorithm>

#include "tracking/hand_settings.hpp"
#include "tracking/placing.hpp"

namespace anyview {
namespace {

constexpr auto kWrists = kHands.wrists;
/// Each right joint follows the left one.
constexpr std::size_t kNose = 0, kShoulder = 11, kWrist = 15, kPinky = 17, kIndex = 19;

/// The side of a crop for this body's hands. Its own finger joints are too unsure to tell.
double usual_side(Pose body) {
  return kWrists.metres * Ruler().measure({body.joints, body.pixels, body.confidence}, 0).zoom;
}

double to_wrist(const Hand& hand, const Pose& body, std::size_t side) {
  return (hand.pixels[0] - body.pixels[kWrist + side]).length() / hand.region.side;
}

/// Positive for a right hand. Where the wrists are near each other, the hand's own look decides.
double leaning(const Hand& hand, const Pose& body) {
  const double nearer = to_wrist(hand, body, 0) - to_wrist(hand, body, 1);
  return kHands.sides.weight * (2 * hand.rightness - 1) + (std::isfinite(nearer) ? nearer : 0);
}

}  // namespace

std::array<const Hand*, 2> by_side(std::span<const HandSighting> hands, const Standing* track,
                                   const Pose& body) {
  const Hand *first = nullptr, *second = nullptr;
  for (const auto& [hand, owner, is_near] : hands) {
    if (!second && (track ? owner.get() == track : is_near)) (first ? second : first) = &hand;
  }
  if (first && leaning(*first, body) > (second ? leaning(*second, body) : 0)) {
    return {second, first};
  }
  return {first, second};
}

Pose with_hands(std::span<const HandSighting> hands, const Standing* track, Pose body) {
  for (std::size_t wrist = kWrist; const Hand* seen : by_side(hands, track, body)) {
    const Pose hand = seen ? Pose(*seen) : unseen(Hand::kJoints);
    const Vector from = track ? hand.joints[0] : Vector{}, to = track ? body.joints[wrist++] : from;
    for (const Vector joint : hand.joints) body.joints.push_back(joint - from + to);
    std::ranges::copy(hand.confidence, std::back_inserter(body.confidence));
    std::ranges::copy(hand.pixels, std::back_inserter(body.pixels));
  }
  return body;
}

Pose unseen(std::size_t joints) {
  return {std::vector(joints, Vector{NAN, NAN, NAN}),
          std::vector(joints, 0.0f),
          std::vector(joints, Point{NAN, NAN}),
          {}};
}

std::optional<Region> hand_region(const Image& image, const Pose& body, std::size_t side) {
  const Point knuckles = 1 / 3.0f * (2 * body.pixels[kIndex + side] + body.pixels[kPinky + side]);
  Region region = Region::around(knuckles, 2 * knuckles - body.pixels[kWrist + side], 1);
  region.side = usual_side(body);
  const bool in_sight = knuckles.is_in(image) && body.confidence[kWrist + side] >= kWrists.seen;
  if (in_sight && region.is_valid() && region.side >= kWrists.least_pixels) return region;
  return {};
}

double gap(const Hand& hand, const Pose& body) {
  const double size = hand.region.side / usual_side(body);
  if (!(size > 1 / kWrists.smaller && size < kWrists.larger)) return INFINITY;
  return size * std::min(to_wrist(hand, body, 0), to_wrist(hand, body, 1));
}

double share_of(const Image& image, const Hand& hand) {
  return hand.region.side / std::sqrt(double(image.width) * image.height);
}

bool explains(const Image& image, const Hand& hand, const Pose& body) {
  const Point bust[] = {body.pixels[kNose], body.pixels[kShoulder], body.pixels[kShoulder + 1]};
  const Region& region = hand.region;
  const auto is_covered = [&](Point at) {
    return std::hypot(at.x - region.x, at.y - region.y) < kHands.close_ups.covered * region.side;
  };
  const auto is_shown = [&](Point at) { return at.is_in(image); };
  return std::ranges::all_of(bust, is_covered) ||
         (share_of(image, hand) > kHands.close_ups.filling && !std::ranges::all_of(bust, is_shown));
}

}  // namespace anyview
