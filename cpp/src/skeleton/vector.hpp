#pragma once

// For the few sums outside the kernels. Eigen stays inside them, where it is compiled once per
// instruction set.

#include <cmath>

namespace anyview {

struct Vector {
  float x, y, z;

  Vector operator+(Vector v) const { return {x + v.x, y + v.y, z + v.z}; }
  Vector operator-(Vector v) const { return {x - v.x, y - v.y, z - v.z}; }
  friend Vector operator*(float s, Vector v) { return {s * v.x, s * v.y, s * v.z}; }

  float dot(Vector v) const { return x * v.x + y * v.y + z * v.z; }
  Vector cross(Vector v) const { return {y * v.z - z * v.y, z * v.x - x * v.z, x * v.y - y * v.x}; }
  float length() const { return std::sqrt(dot(*this)); }
  /// Zero stays zero.
  Vector unit() const { return 1 / (length() + 1e-30f) * *this; }
  void store(float* out) const { out[0] = x, out[1] = y, out[2] = z; }
};

inline Vector joint_of(const float* row, int joint) {
  return {row[3 * joint], row[3 * joint + 1], row[3 * joint + 2]};
}

}  // namespace anyview
