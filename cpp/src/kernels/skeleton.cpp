#include "kernels/skeleton.hpp"

#include "kernels/lanes.hpp"

namespace anyview::kernels {
namespace {

using Vector = Eigen::Vector3f;
using Point = Eigen::Map<const Vector>;
using Rotation = Eigen::Matrix<float, 3, 3, Eigen::RowMajor>;

constexpr float kTinySquare = 1e-30f;

Vector cross(const Vector& a, const Vector& b) {
  return {a.y() * b.z() - a.z() * b.y(), a.z() * b.x() - a.x() * b.z(),
          a.x() * b.y() - a.y() * b.x()};
}

Axes axes_from(Vector left, Vector up) {
  up = up.squaredNorm() > kTinySquare ? up.normalized() : Vector::UnitY();
  const float before = left.squaredNorm();
  left -= left.dot(up) * up;
  if (left.squaredNorm() <= 1e-8f * before + kTinySquare) {
    left = cross(up, up.z() * up.z() < 0.5f ? Vector::UnitZ() : Vector::UnitX());
  }
  left.normalize();
  Axes axes;
  Eigen::Map<Rotation> rotation(axes.rows[0]);
  rotation.row(0) = left;
  rotation.row(1) = up;
  rotation.row(2) = cross(left, up);
  return axes;
}

Vector between(const float* row, int from, int to) {
  return Point(row + 3 * to) - Point(row + 3 * from);
}

}  // namespace

template <>
bool all_within<kIsa>(const float* values, std::size_t count, float bound) {
  int outside = 0;
  for (std::size_t i = 0; i < count; ++i) outside |= !(values[i] <= bound) | (values[i] < -bound);
  return !outside;
}

template <>
Axes torso_axes<kIsa>(Curve curve, Torso torso) {
  Vector left = Vector::Zero(), up = Vector::Zero();
  for (std::size_t k = 0; k < curve.frames; ++k) {
    const float* row = curve.rows + k * curve.width;
    left += between(row, torso.right_hip, torso.left_hip) +
            between(row, torso.right_shoulder, torso.left_shoulder);
    up += between(row, torso.left_hip, torso.left_shoulder) +
          between(row, torso.right_hip, torso.right_shoulder);
  }
  return axes_from(left / float(curve.frames), up / float(curve.frames));
}

template <>
void normalise<kIsa>(Curve curve, const int* parents, const float* lengths, float* out) {
  const std::size_t joints = curve.width / 3;
  for (std::size_t k = 0; k < curve.frames; ++k, out += curve.width) {
    const float* row = curve.rows + k * curve.width;
    Eigen::Map<Vector>(out).setZero();
    for (std::size_t j = 1; j < joints; ++j) {
      const Vector bone = between(row, parents[j], int(j));
      const float stretch = lengths[j] / Eigen::numext::sqrt(bone.squaredNorm() + kTinySquare);
      Eigen::Map<Vector>(out + 3 * j) = Point(out + 3 * parents[j]) + stretch * bone;
    }
  }
}

template <>
void rotate<kIsa>(const float* points, std::size_t count, const Axes& axes, float* out) {
  const Rotation rotation = Eigen::Map<const Rotation>(axes.rows[0]);
  for (std::size_t i = 0; i < count; ++i) {
    const Vector point = Point(points + 3 * i);
    Eigen::Map<Vector>(out + 3 * i) = rotation.lazyProduct(point);
  }
}

template <>
void face_front<kIsa>(Curve curve, Torso torso, const int* legs, std::size_t leg_count,
                      float* out) {
  Vector up = Vector::Zero();
  for (const float* row = curve.rows; row < curve.rows + curve.size(); row += curve.width) {
    for (const int* leg = legs; leg < legs + leg_count; ++leg) {
      up += between(row, *leg, torso.left_shoulder) + between(row, *leg, torso.right_shoulder);
    }
  }
  const Axes whole = axes_from(Point(torso_axes<kIsa>(curve, torso).rows[0]), up);
  for (std::size_t k = 0; k < curve.frames; ++k, out += curve.width) {
    const float* row = curve.rows + k * curve.width;
    const Vector hips = between(row, torso.right_hip, torso.left_hip);
    const bool has_hips = hips.squaredNorm() > kTinySquare;
    rotate<kIsa>(row, curve.width / 3, has_hips ? axes_from(hips, Point(whole.rows[1])) : whole,
                 out);
  }
}

}  // namespace anyview::kernels
