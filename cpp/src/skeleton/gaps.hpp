#pragma once

#include <cmath>
#include <cstddef>

#include "kernels/curve.hpp"

namespace anyview {

/// Fills each joint's gaps of up to `max_gap` seconds along a straight line. Longer gaps, and
/// those at the ends, stay NaN. A joint at (0, 0, 0) is a gap too, unless it is always there.
Curve bridge_gaps(Curve curve, double max_gap, float* out);

/// Fills every gap of one joint in place, and holds it still before its first and after its last
/// sighting. With a complete `anchor` joint, it is the offset from that joint that is filled, so
/// that a hidden hand travels with its elbow. False if the joint was never seen.
bool fill_joint(Curve curve, float* rows, std::size_t joint, int anchor = -1);

inline bool is_missing(const float* point) { return std::isnan(point[0] + point[1] + point[2]); }

inline bool is_origin(const float* point) {
  return point[0] == 0 && point[1] == 0 && point[2] == 0;
}

/// Whether the joint is ever seen elsewhere.
bool leaves_origin(Curve curve, std::size_t joint);

/// True if no joint is given, or all the given ones are at the origin.
inline bool is_empty_frame(const float* row, std::size_t width) {
  for (const float* point = row; point < row + width; point += 3) {
    if (!is_missing(point) && !is_origin(point)) return false;
  }
  return true;
}

}  // namespace anyview
