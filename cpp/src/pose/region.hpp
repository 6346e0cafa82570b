#pragma once

#include <cmath>
#include <span>

#include "image/sampling.hpp"
#include "skeleton/vector.hpp"

namespace anyview {

/// A position in a picture, in pixels.
struct Point {
  float x, y;

  Point operator+(Point p) const { return {x + p.x, y + p.y}; }
  Point operator-(Point p) const { return {x - p.x, y - p.y}; }
  friend Point operator*(float s, Point p) { return {s * p.x, s * p.y}; }

  float length() const { return std::sqrt(x * x + y * y); }
  bool is_in(const Image& image) const {
    return x >= 0 && y >= 0 && x < float(image.width) && y < float(image.height);
  }
};

/// The least upright box around the points that are not NaN.
struct Box {
  explicit Box(std::span<const Point> points);
  Point low, high;
};

/// A square with its centre and side in pixels, turned clockwise by `angle` radians.
struct Region {
  double x, y, side, angle = 0;

  /// Turned so that `top` is above the centre, with a side of `sides` times their distance.
  static Region around(Point centre, Point top, double sides);

  /// From the pixels of a `size` x `size` crop to those of the picture.
  Affine to_image(int size) const;
  /// Where a point of such a crop lies in the picture.
  Point locate(Point point, int size) const;
  /// From the crop's axes (x right, y down, z away) to the picture's, with y up and z near.
  Vector upright(Vector joint) const;

  /// How far apart two regions are in place and size, in units of their side.
  double distance(const Region& other) const;
  bool is_valid() const { return std::isfinite(x + y + side + angle) && side > 0; }
};

}  // namespace anyview
