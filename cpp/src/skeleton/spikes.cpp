#include "skeleton/spikes.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "kernels/glitches.hpp"

namespace anyview {
namespace {

/// A spike is at least this share of the body's longest bone,
constexpr float kLeap = 0.75f;
/// and this many times the two steps before and after it. A limb that really moves is busy.
constexpr float kSuddenness = 3;
/// Seconds. With more between two frames, a limb can really go there and back.
constexpr double kLongestStep = 0.125;

/// (p - a) . (p - b), which is large only if p lies far outside the way from a to b.
float detour(const float* a, const float* p, const float* b) {
  float sum = 0;
  for (int axis = 0; axis < 3; ++axis) sum += (p[axis] - a[axis]) * (p[axis] - b[axis]);
  return sum;
}

float squared_distance(const float* a, const float* b) { return detour(a, b, a); }

/// The median of three frames, any one of which may hold a spike or lack joints.
float squared_longest_bone(Curve curve, const Body& body) {
  float longest[3] = {};
  for (std::size_t i = 0; i < 3; ++i) {
    const float* row = curve.rows + (2 * i + 1) * curve.frames / 6 * curve.width;
    for (std::size_t j = 1; j < body.size(); ++j) {
      longest[i] = std::max(longest[i], squared_distance(row + 3 * body.parents[j], row + 3 * j));
    }
  }
  return std::clamp(longest[0], std::min(longest[1], longest[2]), std::max(longest[1], longest[2]));
}

/// The frame `offset` from k. Past its ends, the curve is mirrored.
std::size_t neighbour(Curve curve, std::size_t k, int offset) {
  const std::ptrdiff_t last = curve.frames - 1;
  return last - std::abs(last - std::abs(std::ptrdiff_t(k) + offset));
}

void mend_if_spike(Curve curve, float* rows, std::size_t k, std::size_t joint, float least) {
  const auto point = [&](int offset) {
    return rows + neighbour(curve, k, offset) * curve.width + 3 * joint;
  };
  const auto seconds_to = [&](int offset) {
    return std::abs(curve.times[neighbour(curve, k, offset)] - curve.times[k]);
  };
  float usual = 0;
  for (const int from : {-3, -2, 1, 2}) {
    // Near an end, a mirrored step may be the spike itself.
    if (point(from) == point(0) || point(from + 1) == point(0)) continue;
    usual = std::max(usual, squared_distance(point(from), point(from + 1)));  // Passes over NaN.
  }
  const float length = detour(point(-1), point(0), point(1));
  if (!(length > std::max(least, kSuddenness * kSuddenness * usual))) return;
  if (std::max(seconds_to(-1), seconds_to(1)) > kLongestStep) return;
  const float share = float(seconds_to(-1) / (seconds_to(-1) + seconds_to(1)));
  for (int axis = 0; axis < 3; ++axis) {
    point(0)[axis] = point(-1)[axis] + share * (point(1)[axis] - point(-1)[axis]);
  }
}

}  // namespace

void remove_spikes(Curve curve, const Body& body, float* rows) {
  if (curve.frames < 4) return;
  const float leap = kLeap * kLeap * squared_longest_bone(curve, body);
  if (leap == 0) return;
  const auto mend_frames = [&](std::size_t first, std::size_t frames, float least) {
    const auto row = [&](int offset) {
      return rows + neighbour(curve, first, offset) * curve.width;
    };
    const std::size_t count = frames * curve.width;
    for (std::size_t i = 0;; i += 3 - i % 3) {
      // One of the three axes makes up a third of a detour.
      i = dispatch([&]<Isa I> {
        return kernels::find_reversal<I>(row(-1), row(0), row(1), i, count, least / 3);
      });
      if (i == count) return;
      mend_if_spike(curve, rows, first + i / curve.width, i % curve.width / 3, least);
    }
  };
  mend_frames(1, curve.frames - 2, leap);
  // At the ends, the way back is not seen, so a leap must be twice as far.
  mend_frames(0, 1, 4 * leap);
  mend_frames(curve.frames - 1, 1, 4 * leap);
}

}  // namespace anyview
