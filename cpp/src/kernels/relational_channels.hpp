#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/relational_pose.hpp"

namespace anyview::kernels {

/// Pairs of landmarks, two numbers each.
struct LandmarkPairs {
  const std::int32_t* ends;
  std::size_t count;
};

struct Relations {
  /// Each gives the cosine between the two bones that end there.
  LandmarkPairs angles;
  /// Each gives a distance and its change.
  LandmarkPairs distances;
};

/// The channels that do not depend on the relations: five vectors for each landmark but the hips,
/// every landmark's height, and nine numbers about the hips' travel.
constexpr std::size_t kFixedChannels = 5 * 3 * (kLandmarks - 1) + kLandmarks + 9;

/// Writes kSteps values of every channel, in the order that RelationalChannels::channels lists
/// them.
template <Isa>
void write_channels(const Paths& paths, Relations relations, float* out);

}  // namespace anyview::kernels
