#include "curves/pyramid.hpp"

#include <cmath>
#include <numbers>

#include "curves/dtw.hpp"
#include "kernels/warping.hpp"
#include "support/require.hpp"

namespace anyview {

Pyramid::Pyramid(std::size_t frames, std::size_t bins, bool root)
    : frames_(frames), bins_(bins), root_(root) {
  require(frames <= 1000 && bins >= 1 && bins <= frames / 2,
          "the pyramid takes at most 1000 frames, and from one bin to half as many as frames");
  for (std::size_t bin = 0; bin < bins; ++bin) {
    // Every bin but the first also stands for its negative frequency.
    const double gain = (bin == 0 ? 1.0 : 2.0) / double(frames);
    for (std::size_t k = 0; k < frames; ++k) {
      const double phase = 2 * std::numbers::pi * double(bin * k) / double(frames);
      waves_.insert(waves_.end(), {float(gain * std::cos(phase)), float(gain * std::sin(phase))});
    }
  }
}

void Pyramid::apply(Curve curve, const Curve* onto, float* out, Scratch& scratch) const {
  const float** rows = scratch.take<const float*>(frames_);
  if (onto) {
    warp(curve, *onto, rows, scratch);
  } else {
    for (std::size_t k = 0; k < frames_; ++k) rows[k] = curve.rows + k * curve.width;
  }
  dispatch([&]<Isa I> {
    kernels::fourier_pyramid<I>(rows, frames_, curve.width, waves_.data(), bins_, root_, out);
  });
}

}  // namespace anyview
