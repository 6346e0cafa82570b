#pragma once

#include "anyview/stream.hpp"

namespace anyview {

/// As `segment`, for frames that hold the joints of so many people.
std::vector<Segment> segment_joined(const Model& model, const Clip& recording, std::size_t people);

}  // namespace anyview
