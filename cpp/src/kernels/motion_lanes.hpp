#pragma once

// For kernel sources only: SE(3), one rigid motion per lane. Rotations are unit quaternions, whose
// logarithm stays well conditioned at half a turn.

#include "kernels/lanes.hpp"

namespace anyview::kernels {
namespace {

/// Added under square roots, so that a zero vector needs no case of its own.
constexpr float kTinySquare = 1e-30f;

struct Vectors {
  Lanes x, y, z;
};

struct Rotations {
  Lanes w;
  Vectors v;
};

struct Motions {
  Rotations rotation;
  Vectors shift;
};

struct Twists {
  Vectors turn, slide;
};

EIGEN_ALWAYS_INLINE Lanes all(float value) { return Lanes::Constant(value); }

/// a < b ? then : otherwise
EIGEN_ALWAYS_INLINE Lanes if_less(const Lanes& a, const Lanes& b, const Lanes& then,
                                  const Lanes& otherwise) {
  return a.cwiseTypedLess(b).select(then, otherwise);
}

EIGEN_ALWAYS_INLINE Vectors operator+(const Vectors& a, const Vectors& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

EIGEN_ALWAYS_INLINE Vectors operator-(const Vectors& a, const Vectors& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

EIGEN_ALWAYS_INLINE Vectors operator*(const Vectors& a, const Lanes& factor) {
  return {a.x * factor, a.y * factor, a.z * factor};
}

EIGEN_ALWAYS_INLINE Lanes dot(const Vectors& a, const Vectors& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

EIGEN_ALWAYS_INLINE Lanes length(const Vectors& a) { return (dot(a, a) + kTinySquare).sqrt(); }

EIGEN_ALWAYS_INLINE Vectors cross(const Vectors& a, const Vectors& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

EIGEN_ALWAYS_INLINE Rotations inverse(const Rotations& q) { return {q.w, q.v * all(-1)}; }

EIGEN_ALWAYS_INLINE Rotations normalised(const Rotations& q) {
  const Lanes factor = (q.w * q.w + dot(q.v, q.v)).sqrt().inverse();
  return {q.w * factor, q.v * factor};
}

EIGEN_ALWAYS_INLINE Vectors operator*(const Rotations& q, const Vectors& point) {
  const Vectors across = cross(q.v, point) * all(2);
  return point + across * q.w + cross(q.v, across);
}

EIGEN_ALWAYS_INLINE Rotations operator*(const Rotations& a, const Rotations& b) {
  return {a.w * b.w - dot(a.v, b.v), b.v * a.w + a.v * b.w + cross(a.v, b.v)};
}

EIGEN_ALWAYS_INLINE Motions operator*(const Motions& a, const Motions& b) {
  return {a.rotation * b.rotation, a.shift + a.rotation * b.shift};
}

/// a⁻¹ b
EIGEN_ALWAYS_INLINE Motions from_to(const Motions& a, const Motions& b) {
  const Rotations back = inverse(a.rotation);
  return {back * b.rotation, back * (b.shift - a.shift)};
}

/// The smallest rotation from +x to a unit vector. To a zero vector it is none, and within a
/// milliradian of -x, where rounding would choose the axis, it is half a turn about y.
EIGEN_ALWAYS_INLINE Rotations from_x_to(const Vectors& d) {
  const Lanes off_axis = d.y * d.y + d.z * d.z;
  const Lanes backward = off_axis / (1 + d.x.abs());  // 1 + x, without the cancellation
  const Lanes w = if_less(d.x, all(-0.5f), backward, 1 + d.x);
  const auto unless_opposite = [&](const Lanes& value, float instead) {
    return if_less(w, all(5e-7f), all(instead), value);
  };
  return normalised(
      {unless_opposite(w, 0), {all(0), unless_opposite(-d.z, 1), unless_opposite(d.y, 0)}});
}

inline Motions exp(const Twists& twist) {
  const Lanes angle = length(twist.turn), per_angle = angle.inverse(), half = 0.5f * angle;
  const Lanes sine = half.sin(), cosine = half.cos(), ratio = 2 * sine * per_angle;
  const Vectors axis = twist.turn * per_angle, across = cross(axis, twist.slide);
  return {{cosine, axis * sine},
          twist.slide + across * (ratio * sine) + cross(axis, across) * (1 - ratio * cosine)};
}

inline Twists log(const Motions& motion) {
  // The shorter way round. The margin keeps rounding from flipping an exact half turn.
  const Lanes side = if_less(motion.rotation.w, all(-1e-4f), all(-1), all(1));
  const Lanes cosine = side * motion.rotation.w, sine = length(motion.rotation.v);
  const Lanes half = sine.atan2(cosine), per_sine = sine.inverse();
  const Vectors axis = motion.rotation.v * (side * per_sine), across = cross(axis, motion.shift);
  return {axis * (2 * half),
          motion.shift - across * half + cross(axis, across) * (1 - half * per_sine * cosine)};
}

/// The point `share` of the way along the geodesic from a to b.
EIGEN_ALWAYS_INLINE Motions interpolate(const Motions& a, const Motions& b, const Lanes& share) {
  const Twists step = log(from_to(a, b));
  return a * exp({step.turn * share, step.slide * share});
}

}  // namespace
}  // namespace anyview::kernels
