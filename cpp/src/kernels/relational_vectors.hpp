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

}  // namespace
}  // namespace anyview::kernels
