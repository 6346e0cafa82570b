#pragma once

// For kernel sources only: numbers and vectors that hold a value for every step.

#include "kernels/lanes.hpp"
#include "kernels/relational_pose.hpp"

namespace anyview::kernels {
namespace {

using Steps = Floats<kSteps>;

struct Vectors {
  Steps x, y, z;

  EIGEN_ALWAYS_INLINE Vectors operator+(const Vectors& v) const {
    return {x + v.x, y + v.y, z + v.z};
  }
  EIGEN_ALWAYS_INLINE Vectors operator-(const Vectors& v) const {
    return {x - v.x, y - v.y, z - v.z};
  }
  EIGEN_ALWAYS_INLINE Vectors operator*(const Steps& s) const { return {x * s, y * s, z * s}; }
  EIGEN_ALWAYS_INLINE Steps dot(const Vectors& v) const { return x * v.x + y * v.y + z * v.z; }
  EIGEN_ALWAYS_INLINE Steps length() const { return dot(*this).sqrt(); }
};

EIGEN_ALWAYS_INLINE Vectors path(const Paths& paths, int landmark) {
  const auto& [x, y, z] = paths.values[landmark];
  return {Steps::Map(x), Steps::Map(y), Steps::Map(z)};
}

/// A landmark as seen from the hips.
EIGEN_ALWAYS_INLINE Vectors place(const Paths& paths, int landmark) {
  if (landmark == kHips) return {Steps::Zero(), Steps::Zero(), Steps::Zero()};
  return path(paths, landmark);
}

EIGEN_ALWAYS_INLINE Vectors bone(const Paths& paths, int landmark) {
  return place(paths, landmark) - place(paths, kLandmarkParents[landmark]);
}

/// From the right of the torso to its left.
EIGEN_ALWAYS_INLINE Vectors leftward(const Paths& paths) {
  return (path(paths, kShoulder) - path(paths, kShoulder + kSide)) +
         (path(paths, kHip) - path(paths, kHip + kSide));
}

/// A shorter vector has no direction to speak of.
constexpr float kTiny = 1e-3f;

struct Writer {
  float* next;

  EIGEN_ALWAYS_INLINE void put(const Steps& values) {
    Steps::Map(next) = values;
    next += kSteps;
  }
  EIGEN_ALWAYS_INLINE void put(const Vectors& v) { put(v.x), put(v.y), put(v.z); }
};

/// The step after minus the step before, or the step itself at either end, for `count` rows.
inline void write_changes(const float* rows, std::size_t count, float* out) {
  // One sweep runs across the rows' borders, which are then put right.
  sweep(count * kSteps - 2, [&](auto at) { at(out + 1) = at(rows + 2) - at(rows); });
  for (; count > 0; --count, rows += kSteps, out += kSteps) {
    out[0] = rows[1] - rows[0];
    out[kSteps - 1] = rows[kSteps - 1] - rows[kSteps - 2];
  }
}

}  // namespace
}  // namespace anyview::kernels
