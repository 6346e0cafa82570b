#pragma once

#include <string>

#include "network/network.hpp"
#include "pose/region.hpp"

namespace anyview {

/// Writes each region as three planes of `size` x `size`. A dim crop is brightened.
void crop(const Image& image, std::span<const Region> regions, int size, Levels levels,
          std::span<float> crops);

/// A network's outputs for such crops, valid until this thread's next call. Throws SetupError
/// unless each has as many values for a crop as `sizes` says.
const Network::Outputs& read_crops(const Network& network, const Image& image,
                                   std::span<const Region> regions, int size, Levels levels,
                                   std::span<const std::size_t> sizes,
                                   const std::string& name = "a network",
                                   const Network::Wanted& wanted = {});

}  // namespace anyview
