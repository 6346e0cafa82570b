#pragma once

#include <memory>

#include "tracking/flips.hpp"
#include "tracking/looks.hpp"

namespace anyview {

/// Tells people from animals and things by their bones, with a sequential test. Once a body is
/// proven human, that holds: a fall distorts any skeleton.
struct Anatomy {
  bool is_human() const;
  /// Takes a reading, `seconds` after the last.
  void weigh(const Pose& pose, double seconds = 1);

  float evidence = 0;
};

/// What is known of a track by now. It outlives the track, and its address stands for it.
struct Standing {
  /// Whether this is a person. A dog is followed too, so as not to be judged anew.
  bool proven() const { return firm && anatomy->is_human(); }

  /// Whether some body is there for sure. Otherwise the track ends soon, unless it moves.
  bool firm;
  /// Shared with the earlier tracks of this body.
  std::shared_ptr<Anatomy> anatomy;
  /// Unlike a poster. This is handed down too.
  bool has_moved;
};

/// One track in one frame.
struct Sighting {
  /// Whether somebody who is found about now is on this spot, and in no other colours.
  bool could_be(const Pose& other, const Look& seen) const;

  std::shared_ptr<Standing> track;
  double seconds;
  Readings readings;
  /// The best of their offers, given the frames so far.
  Pose pose;
  Look look;
  /// Prominence times liveliness.
  double weight;
};

/// The size as a share of the frame's, lowered by up to half towards the frame's edges.
double prominence(const Region& region, const Image& image);

/// Whether two poses of about one size lie on top of each other.
bool same_body(const Pose& a, const Pose& b);

bool are_aligned(const Region& a, const Region& b);

/// Whether two poses hang from the same shoulders in different directions, so that one is wrong.
/// A skeleton can swing off a body into thin air, since each reading turns the next crop further.
bool has_swung(const Pose& a, const Pose& b, const Build& build);

/// Whether the middle of the smaller pose lies within the box around the larger.
bool overlap(const Pose& a, const Pose& b);

}  // namespace anyview
