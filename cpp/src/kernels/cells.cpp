#include "kernels/cells.hpp"

#include "kernels/lanes.hpp"

namespace anyview::kernels {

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
void place_landmarks<kIsa>(Curve curve, const std::int32_t* joints, std::size_t count, float* out) {
  // The fourth value is overwritten by the next landmark.
  using Point = Floats<4>;
  for (std::size_t k = 0; k < curve.frames; ++k) {
    const float* row = curve.rows + k * curve.width;
    for (std::size_t landmark = 0; landmark < count; ++landmark, out += 3) {
      const float *a = row + 3 * joints[2 * landmark], *b = row + 3 * joints[2 * landmark + 1];
      Point::Map(out) = 0.5f * (Point::Map(a) + Point::Map(b));
    }
  }
}

}  // namespace anyview::kernels
