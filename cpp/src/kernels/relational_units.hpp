#pragma once

#include <cstddef>
#include <cstdint>

#include "support/dispatch.hpp"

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

/// Pools the units over the steps of `channels`, and writes pairs x kPairFeatures square roots.
template <Isa>
void pool_units(const float* channels, Units units, float* out);

/// Turns the features of a clip, in place, into their sum with those of its mirror image, scaled
/// to unit length. The first `differences` of `mirrored` become the difference, on the same scale.
template <Isa>
void merge_images(float* features, float* mirrored, std::size_t size, std::size_t differences);

}  // namespace anyview::kernels
