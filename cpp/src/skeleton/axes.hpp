#pragma once

#include <array>

#include "anyview/clip.hpp"
#include "kernels/curve.hpp"
#include "skeleton/body.hpp"
#include "skeleton/vector.hpp"

namespace anyview {

/// What a body gives away about its axes: whether they are left-handed, and whether they are those
/// of MediaPipe's picture landmarks, which stretch y by the picture's shape and overstate depth.
class AxisClues {
 public:
  explicit AxisClues(Up up) : up_(up) {}

  /// Takes a frame of the body's joints, which may be missing.
  void add(const float* row, const Body& body);

  /// The factor for each axis that makes them right-handed and of one unit. `up` stays true.
  Vector scale() const;

 private:
  /// Height over width of the usual pictures.
  static constexpr std::array kShapes = {1.f, 9 / 16.f, 3 / 4.f, 4 / 3.f, 16 / 9.f};
  static constexpr std::array kDepths = {1.f, 0.5f, 0.35f, 0.25f};

  static Vector scale_of(std::size_t guess);
  void add_proportions(const float* row, const Body& body);

  Up up_;
  float frames_ = 0, frames_in_picture_ = 0, forward_ = 0;
  /// How unlike a usual body it is, with each shape and depth.
  std::array<float, kShapes.size() * kDepths.size()> misfits_ = {};
};

/// A stream has one verdict on its axes, from all its frames so far.
struct StreamClues {
  AxisClues* clues = nullptr;
  /// 1 if the curve's last frame has yet to be added to them.
  std::size_t new_frames = 0;
};

/// Makes the axes of a curve right-handed and of one unit, if they clearly are not. A body's joints
/// begin at each of the `columns`. One verdict serves all, or one might be mirrored from the other.
void mend_axes(Curve curve, const Body& body, std::span<const std::size_t> columns, Up up,
               StreamClues stream, float* rows);

}  // namespace anyview
