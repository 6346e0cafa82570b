#pragma once

#include <optional>

#include "descriptors/table.hpp"
#include "kernels/linear.hpp"

namespace anyview {

/// What a stream remembers of where the landmarks have been.
struct Trail {
  explicit Trail(std::size_t width) : means(width * kernels::kFoldedSteps) {}

  /// A row of running means for each coordinate, each step over a time of its own.
  std::vector<float> means;
  double time = 0;
  /// Empty before the first frame.
  std::optional<AxisClues> clues;
};

/// Describes one frame of a stream. Its table's steps are the trail's, and the last is the present.
/// Only four of them differ, so its rows are folded.
class FrameChannels {
 public:
  /// So many frames are cleaned together, to bridge gaps and mend spikes.
  static constexpr std::size_t kFrames = 4;

  FrameChannels(const Record& record, const Descriptor& descriptor);

  std::size_t size() const { return table_.channels(); }
  std::size_t images() const { return table_.images(); }
  std::size_t trail_width() const { return table_.width(); }

  /// Moves the trail on to the last of some `recent` frames.
  void follow(const Clip& recent, Trail& trail, Scratch& scratch) const;
  /// Writes size() channels for each image.
  void write(const Trail& trail, Up up, float* out, Scratch& scratch) const;

 private:
  const Descriptor& descriptor_;
  Table table_;
  std::vector<float> constants_;
  /// The time over which each step averages.
  std::vector<float> seconds_;
};

/// Rectified units on each frame's images, added up.
class FrameUnits {
 public:
  /// `weights` is units x channels.
  FrameUnits(std::span<const float> weights, std::span<const float> bias);

  /// Writes frames x units.
  void activate(const float* channels, std::size_t images, std::size_t frames, float* out) const;

 private:
  struct alignas(64) Block {
    float weights[kernels::kUnitsPerBlock];
  };

  std::size_t count_, channels_;
  /// For each block of units, their weights channel by channel, and then their bias.
  std::vector<Block> blocks_;
};

}  // namespace anyview
