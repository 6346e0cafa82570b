#pragma once

#include <cstddef>

#include "kernels/curve.hpp"
#include "support/dispatch.hpp"

namespace anyview::kernels {

struct Torso {
  int left_hip, right_hip, left_shoulder, right_shoulder;
};

/// Unit vectors of a right-handed frame: the body's left, up and forward.
struct Axes {
  float rows[3][3];
};

template <Isa>
float absolute_sum(const float* values, std::size_t count);

/// The axes of the torso's mean pose over the curve. A collapsed torso still gets valid axes.
template <Isa>
Axes torso_axes(Curve curve, Torso torso);

/// Puts joint 0 at the origin and gives bone j, from parents[j] < j to j, the length lengths[j].
/// A bone of zero length has no direction and stays zero. Given `torso`, it also expresses the
/// result in the axes of its first frame, which costs far less here than in a pass of its own.
template <Isa>
void normalise(Curve curve, const int* parents, const float* lengths, const Torso* torso,
               float* out);

/// Expresses `count` points in the given axes. `out` may be `points`.
template <Isa>
void rotate(const float* points, std::size_t count, const Axes& axes, float* out);

/// Turns each frame so that the hips lie along +x, and the clip's mean direction from the `legs`
/// joints to the shoulders along +y.
template <Isa>
void face_front(Curve curve, Torso torso, const int* legs, std::size_t leg_count, float* out);

}  // namespace anyview::kernels
