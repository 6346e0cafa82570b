#include "kernels/relational_pose.hpp"

#include "kernels/relational_vectors.hpp"
#include "kernels/skeleton.hpp"

namespace anyview::kernels {
namespace {

/// The bones add up to this many units, which makes a torso about one unit long.
constexpr float kBodyLength = 8;
/// Travel beyond this many units is a tracking fault.
constexpr float kMaxTravel = 100;

Axes mean_axes(const Paths& paths) {
  // The start weighs more, so that a full turn does not cancel out.
  const Vectors left = leftward(paths) * Steps::LinSpaced(1.5f, 0.5f);
  // Legs stay nearer the vertical than the torso does.
  const Vectors up = path(paths, kNeck) - (path(paths, kAnkle) + path(paths, kAnkle + kSide));
  const Vectors top = left + up;
  const float corners[] = {
      left.x.mean(), left.y.mean(), left.z.mean(), 0,           0,           0,
      top.x.mean(),  top.y.mean(),  top.z.mean(),  up.x.mean(), up.y.mean(), up.z.mean()};
  return torso_axes<kIsa>({corners, nullptr, 1, 12}, {0, 1, 2, 3});
}

}  // namespace

template <>
void average_cells<kIsa>(Curve curve, std::size_t cells, float* out) {
  const double start = curve.times[0], span = (curve.times[curve.frames - 1] - start);
  const double per_second = span > 0 ? double(cells) / span : 0;
  const std::size_t width = curve.width;
  for (std::size_t cell = 0, k = 0; cell < cells; ++cell, out += width) {
    sweep(width, [&](auto at) { at(out) = float(curve.frames == 1) * at(curve.rows); });
    for (; k + 1 < curve.frames; ++k) {
      // The line from frame k to the next, and its part within the cell, which runs from 0 to 1.
      const double from = (curve.times[k] - start) * per_second - double(cell);
      const double to = (curve.times[k + 1] - start) * per_second - double(cell);
      const double low = from > 0 ? from : 0, high = to < 1 ? to : 1;
      if (high > low) {
        const float later = float((high - low) * (0.5 * (low + high) - from) / (to - from));
        const float earlier = float(high - low) - later;
        const float* row = curve.rows + k * width;
        sweep(width, [&](auto at) { at(out) += earlier * at(row) + later * at(row + width); });
      }
      if (to > 1) break;
    }
  }
}

template <>
void place_landmarks<kIsa>(Curve curve, const std::int32_t* joints, float* out) {
  // The fourth value is overwritten by the next landmark.
  using Point = Floats<4>;
  for (std::size_t k = 0; k < curve.frames; ++k) {
    const float* row = curve.rows + k * curve.width;
    for (int landmark = 0; landmark < kLandmarks; ++landmark, out += 3) {
      const float *a = row + 3 * joints[2 * landmark], *b = row + 3 * joints[2 * landmark + 1];
      Point::Map(out) = 0.5f * (Point::Map(a) + Point::Map(b));
    }
  }
}

template <>
float orient<kIsa>(Paths& paths) {
  Steps lengths = Steps::Zero();
  for (int landmark = 1; landmark < kLandmarks; ++landmark)
    lengths += bone(paths, landmark).length();
  const float scale = lengths.mean() > 1e-15f ? kBodyLength / lengths.mean() : 0;
  const Axes axes = mean_axes(paths);
  for (int landmark = 0; landmark < kLandmarks; ++landmark) {
    const Vectors v = path(paths, landmark) * Steps::Constant(scale);
    for (int axis = 0; axis < 3; ++axis) {
      const float* row = axes.rows[axis];
      Steps::Map(paths.values[landmark][axis]) = row[0] * v.x + row[1] * v.y + row[2] * v.z;
    }
  }
  for (float* travel : paths.values[kHips]) {
    Steps::Map(travel) = Steps::Map(travel).max(-kMaxTravel).min(kMaxTravel);
  }
  return scale;
}

template <>
void mirror<kIsa>(Paths& paths) {
  for (int left = kShoulder; left <= kAnkle; ++left) {
    using Path = Floats<3 * kSteps>;
    Path::Map(paths.values[left][0]).swap(Path::Map(paths.values[left + kSide][0]));
  }
  for (auto& landmark : paths.values) Steps::Map(landmark[0]) *= -1;
}

}  // namespace anyview::kernels
