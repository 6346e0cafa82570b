#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/channels.hpp"

namespace anyview::kernels {

/// Units come in groups that read the same few channels, so that a group is one vector.
constexpr int kGroupUnits = 8, kGroupInputs = 6;

/// Groups come in pairs, and unit i of one is pooled together with unit i of the other.
constexpr int kPairPools = 10;
constexpr int kPairFeatures = kPairPools * kGroupUnits;

struct Units {
  std::size_t pairs;
  /// Groups x kGroupInputs channels.
  const std::int32_t* inputs;
  /// Groups x (kGroupInputs weights, then the bias) x kGroupUnits.
  const float* weights;
};

/// The channels of two images of one movement, such as a clip and its mirror image.
struct Images {
  /// Rows of kSteps values.
  const float* values;
  /// The row of each of the first image's channels, and then of the second's.
  const std::int32_t* rows;
  std::size_t channels;
  /// Room for the values of both images' channels.
  float* room;
};

/// Pools the units over the steps of each image, to pairs x kPairFeatures square roots. Writes the
/// sum of the two, at unit length, and then the difference of the first `sided_pairs` to that
/// scale.
template <Isa>
void pool_units(Images images, Units units, std::size_t sided_pairs, float* out);

}  // namespace anyview::kernels
