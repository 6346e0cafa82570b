#pragma once

#include <memory>

#include "network/network.hpp"
#include "pose/estimator.hpp"

namespace anyview {

/// One hand in one frame. Each joint's confidence is the hand's presence.
struct Hand : Pose {
  static constexpr std::size_t kJoints = 21;

  /// The probability that it is a right hand, if the picture is not mirrored.
  float rightness;
};

/// Whether skeletons of this layout need the hands of a video.
bool has_fingers(const Layout& layout);

/// MediaPipe Hands (Zhang et al., 2020): a palm detector and a 3D landmark network. Any number of
/// threads may use one at once.
class HandReader {
 public:
  /// BlazePose's joints, then those of the left hand and of the right.
  static const Layout& layout();

  HandReader(std::shared_ptr<const Network> palms, std::shared_ptr<const Network> landmarks)
      : palms_(std::move(palms)), landmarks_(std::move(landmarks)) {}

  /// The hand in each region.
  std::vector<Hand> read(const Image& image, std::span<const Region> regions) const;
  /// Regions within `view` that may hold a hand, the likeliest first.
  std::vector<Region> detect(const Image& image, const Region& view) const;

 private:
  std::shared_ptr<const Network> palms_, landmarks_;
};

}  // namespace anyview
