#pragma once

#include <array>
#include <vector>

#include "pose/estimator.hpp"

namespace anyview {

/// Where the picture has changed lately, by more than its noise. It compares a coarse copy of each
/// frame with the frames just before, and with the empty room.
class Changes {
 public:
  /// The pixels of somebody's joints.
  using Body = std::span<const Point>;

  explicit Changes(const Frame& first);

  /// Takes the next frame, and the people who were known before it.
  void update(const Frame& frame, std::span<const Body> bodies);

  bool suits(const Image& image) const { return image.width == width_ && image.height == height_; }
  double seconds() const { return seconds_; }
  /// The level of the picture's bright parts.
  float white() const { return white_; }

  bool near(Body body) const;
  bool at(Body body) const;
  /// Whether there is nothing under this skeleton but the empty room.
  bool is_scenery(Body body) const;
  /// Takes a newly found person out of the room, if they kept still enough to pass for it.
  void mark_occupied(Body body);
  /// A region around each patch of change outside these bodies, the largest first. One that lies
  /// flat is turned.
  std::vector<Region> patches(std::span<const Body> bodies) const;

 private:
  using Colour = std::array<float, 3>;
  struct Cell {
    /// The room is NaN where it has not been seen empty.
    Colour now, mean, room;
    bool changed;
  };

  void sample_cells(const Image& image);
  std::vector<std::size_t> under(Body body) const;
  std::vector<std::size_t> around(Body body) const;
  std::vector<bool> outside(std::span<const Body> bodies) const;
  float share_of_room(Body body) const;

  int width_, height_;
  double cell_;
  int columns_, rows_;
  std::vector<Cell> cells_;
  std::vector<float> samples_;
  double seconds_;
  float white_ = 1, least_ = 0;
};

}  // namespace anyview
