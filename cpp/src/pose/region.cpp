#include "pose/region.hpp"

#include <algorithm>

namespace anyview {

Box::Box(std::span<const Point> points) : low{NAN, NAN}, high{NAN, NAN} {
  for (const auto [x, y] : points) {
    low = {std::fmin(low.x, x), std::fmin(low.y, y)};
    high = {std::fmax(high.x, x), std::fmax(high.y, y)};
  }
}

Region Region::around(Point centre, Point top, double sides) {
  const Point up = top - centre;
  return {centre.x, centre.y, sides * std::max(up.length(), 1.0f), std::atan2(up.x, -up.y)};
}

Affine Region::to_image(int size) const {
  const double cos = side / size * std::cos(angle), sin = side / size * std::sin(angle);
  return {cos, -sin, x - (cos - sin) * size / 2, sin, cos, y - (sin + cos) * size / 2};
}

Point Region::locate(Point point, int size) const {
  const Affine map = to_image(size);
  return {float(map[0] * point.x + map[1] * point.y + map[2]),
          float(map[3] * point.x + map[4] * point.y + map[5])};
}

Vector Region::upright(Vector joint) const {
  const float cos = float(std::cos(angle)), sin = float(std::sin(angle));
  return {cos * joint.x - sin * joint.y, -sin * joint.x - cos * joint.y, -joint.z};
}

double Region::distance(const Region& other) const {
  const double shift = std::hypot(x - other.x, y - other.y) / std::max(side, other.side);
  return std::hypot(shift, std::log(side / other.side) / 2);
}

}  // namespace anyview
