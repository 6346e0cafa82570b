#pragma once

#include <vector>

#include "kernels/curve.hpp"
#include "support/scratch.hpp"

namespace anyview {

/// The Fourier temporal pyramid: the lowest frequencies of a curve, its halves and its quarters,
/// each padded with zeros to the curve's length.
class Pyramid {
 public:
  /// `root` turns each magnitude m into sqrt(m + 0.01), which tames the glitches of a sensor.
  Pyramid(std::size_t frames, std::size_t bins, bool root);

  /// Rows of output, each as wide as the curve.
  std::size_t rows() const { return 7 * bins_; }

  /// With `onto`, the curve is first warped onto that one.
  void apply(Curve curve, const Curve* onto, float* out, Scratch& scratch) const;

 private:
  std::size_t frames_, bins_;
  bool root_;
  std::vector<float> waves_;
};

}  // namespace anyview
