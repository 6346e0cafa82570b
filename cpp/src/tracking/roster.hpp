#pragma once

#include "tracking/sighting.hpp"

namespace anyview {

/// Joins tracks that were broken by an occlusion or an absence into people, numbered from zero.
class Roster {
 public:
  /// Who each person in the next frame is.
  std::vector<std::size_t> identify(std::span<const Sighting* const> sightings);

  /// Newcomers who turned out to be somebody who was known before, with that one's number, in the
  /// last frame.
  std::vector<std::pair<std::size_t, std::size_t>> corrections;

 private:
  struct Entry {
    std::size_t identity;
    /// For how long they have been seen in all.
    double seconds_seen;
    Sighting latest;
  };
  /// The longest absent comes first.
  std::vector<Entry> entries_;
  std::size_t count_ = 0;
};

}  // namespace anyview
