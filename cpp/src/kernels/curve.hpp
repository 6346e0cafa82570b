#pragma once

#include <cstddef>

namespace anyview {

/// `frames` rows of `width` numbers, at increasing times. A skeleton's row is joints x 3.
/// It borrows its arrays. Stages read a curve, write rows to `out`, and return them as a curve.
struct Curve {
  const float* rows;
  const double* times;
  std::size_t frames;
  std::size_t width;

  std::size_t size() const { return frames * width; }
  double duration() const { return times[frames - 1] - times[0]; }
  Curve with_rows(const float* other) const { return {other, times, frames, width}; }
  Curve part(std::size_t first, std::size_t end) const {
    return {rows + first * width, times + first, end - first, width};
  }
};

}  // namespace anyview
