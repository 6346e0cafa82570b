#pragma once

#include "tracking/changes.hpp"
#include "tracking/search.hpp"

namespace anyview {

/// One body, followed from frame to frame without a break.
class Track {
 public:
  Track(const Reader& reader, const Frame& frame, const Changes& changes, const Pose& pose,
        const Look& look, Standing standing);

  const Sighting& last() const { return last_; }
  const Pose& pose() const { return last_.pose; }
  const Clothes& clothes() const { return clothes_; }
  Standing& standing() const { return *last_.track; }

  /// Whether it is on a body, and has not slid onto another.
  bool holds() const { return standing().firm && !clothes_.have_changed(); }
  bool is_still() const;
  /// A skeleton on its side can cling to somebody who has got up again.
  bool may_misread() const;
  /// As a sighting's, but a pause in the action lowers it only slowly.
  double weight() const;
  /// To a place among those who are followed. Whoever moved and now keeps still may have fallen,
  /// and gives way to nobody.
  double claim() const;
  double found_at() const { return found_at_; }

  /// Where to look, unless the last pose holds, since nothing has moved.
  std::optional<Region> next_region(double seconds, const Changes& changes);
  /// Takes the pose that was read there, if any. False if the person is lost.
  bool advance(const Frame& frame, const Changes& changes, const Pose* pose);
  /// Goes on from a better reading of this frame. The colours under the worse one are forgotten.
  void correct(const Frame& frame, const Pose& pose, const Look& look);

 private:
  Readings readings_after(const Frame& frame, const Pose& first);
  void record(const Frame& frame, Readings readings);
  void measure_movement(double seconds);

  const Reader& reader_;
  bool was_doubted_;
  Clothes clothes_;
  Sighting last_;
  Settler settler_;
  RunningFilter region_filter_;
  Region region_{};
  Nudge nudge_ = kTracking.reading.nudges[0];
  double found_at_, read_at_, nudged_at_;
  std::size_t readings_ = 0;
  /// Where the joints were when movement was last measured.
  std::vector<Point> earlier_;
  double earlier_at_, liveliness_, lately_;
};

}  // namespace anyview
