#include "kernels/skeleton.hpp"

#include "anyview/limits.hpp"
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

/// Transposes N columns of the rows at `offsets` into N vectors that have one row per lane.
template <int N>
EIGEN_ALWAYS_INLINE void to_lanes(Columns<N> at, const float* rows, const std::size_t* offsets,
                                  Lanes* out) {
  Eigen::Array<float, N, kLanes> tile;
  for (int lane = 0; lane < kLanes; ++lane) tile.col(lane) = at(rows + offsets[lane]);
  if constexpr (N == kLanes) {
    tile.transposeInPlace();
    for (int i = 0; i < N; ++i) out[at.first + i] = tile.col(i);
  } else {
    for (int i = 0; i < N; ++i) out[at.first + i] = tile.row(i);
  }
}

template <int N>
EIGEN_ALWAYS_INLINE void from_lanes(Columns<N> at, const Lanes* in, const std::size_t* offsets,
                                    float* rows) {
  Eigen::Array<float, kLanes, N> tile;
  for (int i = 0; i < N; ++i) tile.col(i) = in[at.first + i];
  if constexpr (N == kLanes) {
    tile.transposeInPlace();
    for (int lane = 0; lane < kLanes; ++lane) at(rows + offsets[lane]) = tile.col(lane);
  } else {
    for (int lane = 0; lane < kLanes; ++lane) at(rows + offsets[lane]) = tile.row(lane);
  }
}

}  // namespace

template <>
float absolute_sum<kIsa>(const float* values, std::size_t count) {
  return sum_over(count, [&](auto at) { return at(values).abs().eval(); });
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
void normalise<kIsa>(Curve curve, const int* parents, const float* lengths, const Torso* torso,
                     float* out) {
  // One frame per lane, so that the roots and divisions are shared. Spare lanes repeat a frame.
  Lanes given[3 * (limits::kJoints + 2)], placed[3 * (limits::kJoints + 2)];
  const std::size_t width = curve.width;
  Axes axes = {};
  placed[0] = placed[1] = placed[2] = Lanes::Zero();
  for (std::size_t first = 0; first < curve.frames; first += kLanes) {
    std::size_t offsets[kLanes];
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      offsets[lane] = (first + lane < curve.frames ? first + lane : first) * width;
    }
    sweep(width, [&](auto at) { to_lanes(at, curve.rows, offsets, given); });
    for (std::size_t j = 3; j < width; j += 3) {
      const Lanes *from = given + 3 * parents[j / 3], *start = placed + 3 * parents[j / 3];
      const Lanes x = given[j] - from[0], y = given[j + 1] - from[1], z = given[j + 2] - from[2];
      const Lanes stretch = lengths[j / 3] / (x * x + y * y + z * z + kTinySquare).sqrt();
      placed[j] = start[0] + stretch * x;
      placed[j + 1] = start[1] + stretch * y;
      placed[j + 2] = start[2] + stretch * z;
    }
    if (torso && first == 0) {
      for (std::size_t column = 0; column < width; ++column) out[column] = placed[column][0];
      axes = torso_axes<kIsa>({out, nullptr, 1, width}, *torso);
    }
    for (std::size_t j = 3; torso && j < width; j += 3) {
      const Lanes x = placed[j], y = placed[j + 1], z = placed[j + 2];
      for (int i = 0; i < 3; ++i) {
        placed[j + i] = axes.rows[i][0] * x + axes.rows[i][1] * y + axes.rows[i][2] * z;
      }
    }
    sweep(width, [&](auto at) { from_lanes(at, placed, offsets, out); });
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
