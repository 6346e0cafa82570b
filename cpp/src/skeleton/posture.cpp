#include "skeleton/posture.hpp"

#include <algorithm>
#include <limits>
#include <numbers>

#include "skeleton/vector.hpp"

namespace anyview {

Vector vertical_of(Up up) {
  constexpr Vector kAxes[] = {{},         {1, 0, 0},  {0, 1, 0}, {0, 0, 1},
                              {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
  return kAxes[int(up)];
}

Posture posture_of(Curve curve, const Body& body, Up up) {
  constexpr float kUnknown = std::numeric_limits<float>::quiet_NaN();
  if (up == Up::unknown) return {kUnknown, kUnknown};
  const Vector vertical = vertical_of(up);

  const std::size_t tenth = curve.frames / 10 + 1;
  const auto angle_from = [&](std::size_t first) {
    // From the legs, since the torso alone leans far in a bow or a squat.
    Vector axis = {};
    for (std::size_t k = first; k < first + tenth; ++k) {
      const auto at = [&](int joint) { return joint_of(curve.rows + k * curve.width, joint); };
      const Vector neck = 0.5f * (at(body.torso.left_shoulder) + at(body.torso.right_shoulder));
      for (const int joint : body.legs) axis = axis + (neck - at(joint));
    }
    const float cosine = std::clamp(axis.unit().dot(vertical), -1.f, 1.f);
    return std::acos(cosine) * 180 / std::numbers::pi_v<float>;
  };
  return {angle_from(0), angle_from(curve.frames - tenth)};
}

}  // namespace anyview
