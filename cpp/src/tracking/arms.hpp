#pragma once

// How hands fit on BlazePose's body. Side 0 is the left.

#include <array>

#include "pose/hand_reader.hpp"
#include "tracking/sighting.hpp"

namespace anyview {

/// One hand in one frame. Its joints lie in metres from the picture's centre.
struct HandSighting {
  Hand hand;
  /// The track of the body that it is on, if any.
  std::shared_ptr<Standing> owner;
  /// Whether it counts without a body. A small one is more likely a paw or an elbow.
  bool is_near = false;
};

/// Those of the hands that are on a track's body, by side. Without a track, two that are near.
std::array<const Hand*, 2> by_side(std::span<const HandSighting> hands, const Standing* track,
                                   const Pose& body);

/// The body with those hands on its wrists, in the joints of `HandReader::layout`.
Pose with_hands(std::span<const HandSighting> hands, const Standing* track, Pose body);

/// A body or a hand of which nothing is seen.
Pose unseen(std::size_t joints);

/// Where a body's hand would be, if that is in sight.
std::optional<Region> hand_region(const Image& image, const Pose& body, std::size_t side);

/// From the hand to the nearer wrist, in sides of such a region. Infinite if its size does not
/// suit.
double gap(const Hand& hand, const Pose& body);

/// The side of its region, as a share of the picture's mean side.
double share_of(const Image& image, const Hand& hand);

/// Whether this may be no body but the hand: its head and shoulders lie in the hand, or are not all
/// in a picture that the hand fills.
bool explains(const Image& image, const Hand& hand, const Pose& body);

}  // namespace anyview
