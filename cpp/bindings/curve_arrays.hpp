#pragma once

#include "anyview/limits.hpp"
#include "arrays.hpp"
#include "kernels/curve.hpp"
#include "skeleton/validate.hpp"

namespace anyview::bindings {

inline std::vector<std::size_t> shape_of(const py::array& array) {
  return {array.shape(), array.shape() + array.ndim()};
}

/// Frames along the first axis, for stages that need no times.
inline Curve to_curve(const Array<float>& rows) {
  require(rows.ndim() >= 1 && rows.size() > 0, "expected an array with at least one frame");
  return {rows.data(), nullptr, std::size_t(rows.shape(0)),
          std::size_t(rows.size() / rows.shape(0))};
}

inline Curve to_curve(const Array<float>& rows, const Array<double>& times) {
  Curve curve = to_curve(rows);
  require(std::size_t(times.size()) == curve.frames, "expected one time for each frame");
  validate_times(values(times));
  curve.times = times.data();
  for (std::size_t k = 1; k < curve.frames; ++k) {
    require(curve.times[k] - curve.times[k - 1] >= limits::kInstant, "times must not repeat");
  }
  return curve;
}

inline Curve to_skeletons(const Array<float>& joints, std::size_t count) {
  if (joints.ndim() != 3 || std::size_t(joints.shape(1)) != count || joints.shape(2) != 3) {
    throw InputError("expected joints of shape (frames, " + std::to_string(count) + ", 3)");
  }
  return to_curve(joints);
}

}  // namespace anyview::bindings
