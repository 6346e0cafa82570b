#pragma once

// Where to look for people.

#include <memory>

#include "tracking/settings.hpp"
#include "tracking/sighting.hpp"

namespace anyview {

/// A place to search.
struct View {
  enum Kind {
    any,
    /// So many close-ups are tried that some furniture would pass every other test.
    clear_only,
    /// The detector needs to see a head.
    without_detector,
    /// The same, for somebody whose head is above the picture.
    past_top,
  };
  bool direct() const { return kind == without_detector || kind == past_top; }

  Region region;
  Kind kind = any;
};

/// The whole frame and overlapping squares along it: first with the detector, then without.
std::vector<View> wide_views(const Image& image);
/// For want of anybody else: the detector on the squares of a small frame.
std::vector<View> last_views(const Image& image);
/// A grid of overlapping close-ups from the middle outwards, for people who are far away. Level 1
/// is for those who are too small for level 0.
std::vector<View> close_views(const Image& image, int level);
/// For a body in or around this region, upright or lying.
std::vector<View> views_of(const Image& image, const Region& region);
/// For a body of which this patch of change is the lower part, if it stands at the picture's top.
std::optional<View> view_past_top(const Region& patch);

/// On either side of somebody who is too small for the wide views, since people stand in rows.
std::vector<View> views_beside(const Image& image, const Region& region);

inline Region nudged(const Region& region, Nudge nudge) {
  return {region.x, region.y, region.side * nudge.zoom, region.angle + nudge.turn};
}

/// Whether a person is there, with at least the head's worth of joints inside the frame.
bool in_picture(const Image& image, const Pose& pose);

/// An estimator, with its readings made safe to use.
class Reader {
 public:
  explicit Reader(std::shared_ptr<const Estimator> model);

  /// A reading that frames nothing comes back as nobody.
  std::vector<Pose> read(const Frame& frame, std::span<const Region> regions) const;
  Pose read(const Frame& frame, const Region& region) const;

  const std::shared_ptr<const Estimator> estimator;
  const Build build;
};

}  // namespace anyview
