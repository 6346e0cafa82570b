#pragma once

#include <vector>

#include "network/network.hpp"
#include "pose/region.hpp"

namespace anyview {

inline float sigmoid(float logit) { return 0.5f + 0.5f * std::tanh(0.5f * logit); }

/// A network of the BlazeFace family, which gives a box, keypoints and a score at each anchor.
struct Detector {
  struct Grid {
    int cells, anchors_in_cell;
  };
  struct Found {
    float score;
    /// In the picture's pixels.
    Point centre, size;
    std::vector<Point> keypoints;
  };

  /// What scores over one half in a view, the best first. Boxes that overlap are averaged.
  std::vector<Found> find(const Network& network, const Image& image, const Region& view) const;

  int size;
  Levels levels;
  std::size_t keypoints;
  std::span<const Grid> grids;
};

}  // namespace anyview
