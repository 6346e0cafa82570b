#pragma once

#include <array>
#include <optional>

#include "descriptors/descriptor.hpp"
#include "kernels/linear.hpp"
#include "kernels/relational_pose.hpp"
#include "skeleton/vector.hpp"

namespace anyview {

/// The hips' place, and the other landmarks as measured from them.
using Places = std::array<Vector, kernels::kLandmarks>;

/// Where the landmarks have lately been: their running means over a short and a long time.
struct Trail {
  static constexpr std::array kSeconds = {0.12, 0.45};

  /// Moves one person's mean on to `now`. Gives the ways from it, which depend little on pace.
  Places follow(int person, std::size_t scale, const Places& places, float per_torso, double now,
                bool begun);

  Places means[2][kSeconds.size()];
  double time = 0;
  /// Empty before the first frame.
  std::optional<AxisClues> clues;
};

/// Describes one frame of a stream by its pose and the direction in which it is moving, whatever
/// the camera, the pace and the side.
class FrameChannels {
 public:
  /// For each landmark: its bone's direction, and its way from each of the trail's means.
  /// Zeros fill the last vector.
  static constexpr std::size_t kCount = 144;
  static_assert(kCount >= 3 * kernels::kLandmarks * (1 + Trail::kSeconds.size()));
  /// So many frames are cleaned together, to bridge gaps and mend spikes.
  static constexpr std::size_t kFrames = 4;

  explicit FrameChannels(const Record& record, const Descriptor& descriptor);

  /// Writes the channels of the last of some `recent` frames, then its mirror image's. Of
  /// two people, it writes them as each one has them.
  void write(const Clip& recent, bool without_legs, Trail& trail, float* out) const;

 private:
  Places places_in(const float* row) const;
  void write_person(Curve frame, bool begun, Trail& trail, float* out) const;
  void write_pair(Curve frame, bool begun, Trail& trail, float* out) const;

  const Descriptor& descriptor_;
  Record::Integers landmarks_;
};

/// Rectified units on each frame's two images, added up.
class FrameUnits {
 public:
  /// `weights` is units x channels.
  FrameUnits(std::span<const float> weights, std::span<const float> bias);

  /// Writes frames x units.
  void activate(const float* channels, std::size_t frames, float* out) const;

 private:
  struct alignas(64) Block {
    float weights[FrameChannels::kCount + 1][kernels::kUnitsPerBlock];
  };

  std::size_t count_;
  std::vector<Block> blocks_;
};

}  // namespace anyview
