#include "skeleton/gaps.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "support/require.hpp"

namespace anyview {
namespace {

constexpr float kMissing = std::numeric_limits<float>::quiet_NaN();

/// One joint's path through a curve, measured from an anchor joint or from the origin.
struct Path {
  Curve curve;
  float* rows;
  std::size_t joint;
  int anchor;

  float* point(std::size_t k) const { return rows + k * curve.width + 3 * joint; }
  float origin(std::size_t k, int axis) const {
    return anchor < 0 ? 0 : rows[k * curve.width + 3 * anchor + axis];
  }

  /// Sets frames [begin, end) from the sightings at `from` and `to`, which may be one frame.
  void fill(std::size_t begin, std::size_t end, std::size_t from, std::size_t to) const {
    const double span = curve.times[to] - curve.times[from];
    for (std::size_t k = begin; k < end; ++k) {
      const float share = span > 0 ? float((curve.times[k] - curve.times[from]) / span) : 0;
      for (int axis = 0; axis < 3; ++axis) {
        const float a = point(from)[axis] - origin(from, axis);
        const float b = point(to)[axis] - origin(to, axis);
        point(k)[axis] = origin(k, axis) + a + share * (b - a);
      }
    }
  }

  struct Sightings {
    std::size_t first, last;
  };

  /// Bridges the inner gaps. `first` is past the end if the joint was never seen.
  Sightings bridge(double max_gap) const {
    Sightings seen = {curve.frames, 0};
    for (std::size_t k = 0; k < curve.frames; ++k) {
      if (is_missing(point(k))) continue;
      if (seen.first == curve.frames) {
        seen.first = k;
      } else if (k > seen.last + 1 && curve.times[k] - curve.times[seen.last] <= max_gap) {
        fill(seen.last + 1, k, seen.last, k);
      }
      seen.last = k;
    }
    return seen;
  }
};

}  // namespace

bool leaves_origin(Curve curve, std::size_t joint) {
  for (const float* row = curve.rows; row < curve.rows + curve.size(); row += curve.width) {
    if (!is_origin(row + 3 * joint) && !is_missing(row + 3 * joint)) return true;
  }
  return false;
}

Curve bridge_gaps(Curve curve, double max_gap, float* out) {
  require(max_gap >= 0, "max_gap must be zero or more seconds");
  std::copy_n(curve.rows, curve.size(), out);
  for (float* row = out; row < out + curve.size(); row += curve.width) {
    if (is_empty_frame(row, curve.width)) std::fill_n(row, curve.width, kMissing);
  }
  for (std::size_t j = 0; j < curve.width / 3; ++j) {
    const Path path{curve, out, j, -1};
    const bool moves = leaves_origin(curve, j);
    for (std::size_t k = 0; moves && k < curve.frames; ++k) {
      if (is_origin(path.point(k))) std::fill_n(path.point(k), 3, kMissing);
    }
    path.bridge(max_gap);
  }
  return curve.with_rows(out);
}

bool fill_joint(Curve curve, float* rows, std::size_t joint, int anchor) {
  const Path path{curve, rows, joint, anchor};
  const auto [first, last] = path.bridge(std::numeric_limits<double>::infinity());
  if (first == curve.frames) return false;
  path.fill(0, first, first, first);
  path.fill(last + 1, curve.frames, last, last);
  return true;
}

}  // namespace anyview
