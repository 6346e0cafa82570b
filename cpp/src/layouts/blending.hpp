#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "anyview/layout.hpp"

namespace anyview {

/// A joint as a weighted sum of a frame's points. The weights add up to one, so it moves with the
/// body. Empty for a joint that cannot be placed.
using Parts = std::map<std::size_t, float>;

/// A joint with one of the usual names, from those that are known.
Parts place_joint(const std::string& name, const std::map<std::string, Parts>& known);

/// The layout's names, with the usual words in place of its own.
std::vector<std::string> common_names(const Layout& layout);

/// Frames x `count` points of `width` values.
struct Points {
  const float* values;
  std::size_t frames, count, width;

  const float* at(std::size_t frame, std::size_t point) const {
    return values + (frame * count + point) * width;
  }
};

/// For each point, whether some frame has all of its coordinates.
std::vector<bool> ever_given(Points points);

struct Blended {
  std::vector<float> joints, confidence;
};

/// Makes each joint of a layout from some of a frame's points.
struct Blending {
  explicit Blending(std::vector<Parts> parts) : joints(std::move(parts)) {}
  /// From those of the source's joints that are `given`, or all.
  Blending(const Layout& source, const Layout& target, const std::vector<bool>& given = {});

  /// Writes frames x joints of `width` coordinates. A joint that cannot be placed is NaN.
  void apply(Points points, float* out) const;
  /// A placed joint is as sure as its least sure part.
  void rate(Points confidence, float* out) const;
  Blended operator()(std::span<const float> points, std::span<const float> confidence) const;

  std::vector<Parts> joints;
};

/// Why skeletons of one layout are of no use in another, or empty if they are.
std::string conversion_fault(const Layout& source, const Layout& target);

}  // namespace anyview
