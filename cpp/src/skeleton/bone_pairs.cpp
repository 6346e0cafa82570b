#include "skeleton/bone_pairs.hpp"

#include "curves/spline.hpp"
#include "kernels/se3.hpp"
#include "support/interrupt.hpp"

namespace anyview {

void bone_pair_curve(Curve curve, const Body& body, std::span<const double> at,
                     std::size_t first_component, float* out) {
  for (std::size_t i = 0; i < at.size(); ++i, out += (6 - first_component) * bone_pairs(body)) {
    if (i % 1024 == 1023) check_interrupt();
    Place place = curve.frames < 2 ? Place{0, 0} : locate(curve, at[i]);
    if (place.share == 1) place = {place.first + 1, 0};
    const float* row = curve.rows + place.first * curve.width;
    dispatch([&]<Isa I> {
      kernels::bone_pair_twists<I>(row, row + curve.width, float(place.share), body.parents.data(),
                                   body.size() - 1, first_component, out);
    });
  }
}

}  // namespace anyview
