#include "skeleton/pose.hpp"

#include <cmath>

namespace anyview {

float torso_length(const float* row, const Body& body) {
  const auto rise = [&](int axis) {
    const auto at = [&](int joint) { return row[3 * joint + axis]; };
    return (at(body.torso.left_shoulder) - at(body.torso.left_hip)) +
           (at(body.torso.right_shoulder) - at(body.torso.right_hip));
  };
  return 0.5f * std::sqrt(rise(0) * rise(0) + rise(1) * rise(1) + rise(2) * rise(2));
}

kernels::Axes torso_axes(Curve curve, const Body& body) {
  return dispatch([&]<Isa I> { return kernels::torso_axes<I>(curve, body.torso); });
}

Curve normalise(Curve curve, const Body& body, std::span<const float> lengths, float* out) {
  dispatch([&]<Isa I> {
    kernels::normalise<I>(curve, body.parents.data(), lengths.data(), nullptr, out);
  });
  return curve.with_rows(out);
}

Curve normalise_and_align(Curve curve, const Body& body, std::span<const float> lengths,
                          float* out) {
  dispatch([&]<Isa I> {
    kernels::normalise<I>(curve, body.parents.data(), lengths.data(), &body.torso, out);
  });
  return curve.with_rows(out);
}

Curve align(Curve curve, const Body& body, float* out) {
  const kernels::Axes axes = torso_axes({curve.rows, curve.times, 1, curve.width}, body);
  dispatch([&]<Isa I> { kernels::rotate<I>(curve.rows, curve.size() / 3, axes, out); });
  return curve.with_rows(out);
}

Curve face_front(Curve curve, const Body& body, float* out) {
  dispatch([&]<Isa I> {
    kernels::face_front<I>(curve, body.torso, body.legs.data(), body.legs.size(), out);
  });
  return curve.with_rows(out);
}

}  // namespace anyview
