#pragma once

#include "tracking/sighting.hpp"

namespace anyview {

/// Joins tracks that were broken by an occlusion or an absence into people, numbered from zero.
class Roster {
 public:
  /// Who each person in the next frame is.
  std::vector<std::size_t> identify(std::span<const Sighting* const> sightings);

 private:
  struct Entry {
    std::size_t identity;
    Sighting latest;
  };
  /// The longest absent comes first.
  std::vector<Entry> entries_;
  std::size_t count_ = 0;
};

}  // namespace anyview
