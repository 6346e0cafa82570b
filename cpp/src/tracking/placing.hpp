#pragma once

// Where a person stands in the room, from their pixels and their size in metres.

#include "pose/estimator.hpp"
#include "tracking/build.hpp"

namespace anyview {

/// One person's joints in one frame. The confidence may be empty.
struct Seen {
  std::span<Vector> joints;
  std::span<const Point> pixels;
  std::span<const float> confidence;
};

/// Compares one person's pixels with their size in metres, frame after frame.
class Ruler {
 public:
  struct Scale {
    /// Pixels a metre, steadied.
    double zoom;
    /// The pixel of the joints' origin.
    double x, y;
  };
  /// NaN for a frame that does not show the person's size.
  Scale measure(const Seen& seen, double seconds);

 private:
  double zoom_ = 0, seconds_ = -INFINITY;
};

/// Lets one person's hips rise and fall as they do in the picture, right above the origin. They
/// begin with their lowest joint at a height of zero. Skeletons that are not centred on the hips
/// have their place already, and are left alone.
class Lifter {
 public:
  explicit Lifter(const Build& build) : hips_(build.torso[0], build.torso[1]) {}
  void lift(const Seen& seen, double seconds);

 private:
  Build::Pair hips_;
  Ruler ruler_;
  std::optional<bool> lifts_;
  double height_ = NAN, row_ = NAN;
};

struct Lens {
  /// By default that of a usual webcam or phone. Throws InputError for one that no such lens has.
  explicit Lens(std::optional<double> field_of_view);
  /// Across the picture's longer side.
  double degrees;
};

/// Moves one person's skeletons to the camera's space: x right, y up, z back.
class Placer {
 public:
  explicit Placer(const Build& build) : hips_(build.torso[0], build.torso[1]) {}
  /// Frames come in order. One that does not show the person's size gives NaN.
  void place(const Seen& seen, double seconds, int width, int height, Lens lens);

 private:
  Build::Pair hips_;
  Ruler ruler_;
};

}  // namespace anyview
