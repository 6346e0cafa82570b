#pragma once

#include <optional>
#include <span>
#include <vector>

#include "anyview/layout.hpp"
#include "pose/one_euro.hpp"
#include "pose/region.hpp"

namespace anyview {

/// A picture and its time.
struct Frame {
  const Image& image;
  double seconds;
  /// Handed back to an estimator that is written in another language, and has frames of its own.
  void* owner = nullptr;
};

/// One person in one frame.
struct Pose {
  /// In metres: x right, y up, z towards the camera.
  std::vector<Vector> joints;
  std::vector<float> confidence;
  std::vector<Point> pixels;
  /// The region that frames this person best, where the next frame is read.
  Region region;
  /// How sure the model is that a person is there. Below one half, nobody is.
  float presence = 1;
  /// How unlike a person's the bones are, if the model can tell.
  std::optional<float> misfit = {};
};

/// The coordinates of joints or pixels, one after the other.
template <class Element>
std::span<float> coordinates(std::vector<Element>& all) {
  return {reinterpret_cast<float*>(all.data()), all.size() * sizeof(Element) / sizeof(float)};
}

/// The joints or pixels that have these coordinates.
template <class Element>
std::span<Element> points(std::span<float> values) {
  return {reinterpret_cast<Element*>(values.data()), values.size_bytes() / sizeof(Element)};
}

/// A region that may hold a person.
struct Detection {
  Region region;
  float score;
};

/// How a model's output is steadied over time.
struct Filters {
  std::optional<OneEuro> joints = {}, pixels = {}, region = {};
};

/// A pose model. Any number of threads may use one at once.
class Estimator {
 public:
  Estimator(Layout joints, Filters steadying, bool smoothed)
      : layout(std::move(joints)), filters(steadying), smooth(smoothed) {}
  virtual ~Estimator() = default;

  /// The pose in each region.
  virtual std::vector<Pose> estimate(const Frame& frame, std::span<const Region> regions) const = 0;
  /// Regions within `view` that may hold a person, the likeliest first.
  virtual std::vector<Detection> detect(const Frame& frame, const Region& view) const = 0;

  const Layout layout;
  const Filters filters;
  /// If not, the model's own output is wanted for every frame.
  const bool smooth;
};

}  // namespace anyview
