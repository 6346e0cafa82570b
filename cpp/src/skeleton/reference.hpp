#pragma once

#include <span>
#include <vector>

#include "anyview/clip.hpp"
#include "skeleton/body.hpp"

namespace anyview {

/// The mean skeleton of some clips, in torso lengths. Entry j is the bone that ends at joint j.
struct Reference {
  std::vector<float> bone_lengths;
  /// Body joints x 3, in the torso's axes.
  std::vector<float> rest_bones;
};

Reference measure_reference(std::span<const Clip> clips, const Body& body, std::size_t threads);

}  // namespace anyview
