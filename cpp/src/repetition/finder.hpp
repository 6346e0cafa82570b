#pragma once

#include <array>
#include <span>
#include <vector>

#include "anyview/count.hpp"
#include "repetition/candidate.hpp"
#include "repetition/path.hpp"
#include "repetition/recurrence.hpp"
#include "repetition/swing.hpp"

namespace anyview::repetition {

/// Finds sets of repetitions in the frames of any joints. It looks only backward, and allocates
/// only when it is made.
///
/// A cycle that has come twice makes a candidate, which is followed from as far back as the path
/// goes. Once proven, it is the set under way, and each of its trips is reported as it ends.
class Finder {
 public:
  Finder(std::size_t joints, Up up);

  /// Takes a row of a cleaned curve, later than the one before, or null if nobody is there.
  void add(const float* row, double seconds);
  /// Ends what is under way. The finder is then as new.
  void finish();

  /// What the last call confirmed.
  std::span<const Repetition> confirmed() const { return confirmed_; }
  /// How far each of those went, in a unit that stays the same.
  std::span<const float> distances() const { return distances_; }
  /// When the body came near the pose that it is in, if it has one.
  std::optional<double> last_moved() const { return last_moved_; }
  /// Whether the set under way is in the middle of a repetition.
  bool is_under_way() const { return count_ > 0 && swing_.is_under_way(); }
  /// The repetitions so far in the set under way.
  std::size_t count() const { return count_; }

 private:
  double reached_last_pose() const;
  void follow(double now);
  void consider(Cycles cycles);
  void accept_candidate();
  void report(std::span<const Trip> trips);
  float usual_distance() const;

  Path path_;
  Recurrence recurrence_;
  Candidate candidate_;
  /// Points before this one are spoken for.
  std::size_t floor_ = 0;
  std::optional<double> last_moved_;

  // The set under way.
  Swing swing_;
  std::size_t count_ = 0;
  double ended_ = 0, patience_ = 0;
  /// For a set that only its rhythm proved, and that ends with it, the seconds of a trip; else 0.
  double beat_ = 0;
  std::array<float, Candidate::kMostTrips> latest_distances_ = {};

  std::vector<Repetition> confirmed_;
  std::vector<float> distances_;
};

/// Reorders the values, of which there is at least one.
float median(std::span<float> values);

}  // namespace anyview::repetition
