#include "curves/motion.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/curves.hpp"
#include "support/require.hpp"

namespace anyview {

Curve smooth(Curve curve, double seconds, float* out) {
  require(seconds >= 0 && std::isfinite(seconds), "smoothing must be zero or more seconds");
  if (seconds < 1e-9) {
    std::copy_n(curve.rows, curve.size(), out);
  } else {
    // A triweight bell's radius is three standard deviations.
    dispatch([&]<Isa I> { kernels::smooth<I>(curve, 3 * seconds, out); });
  }
  return curve.with_rows(out);
}

Curve differentiate(Curve curve, double unit, float* out) {
  dispatch([&]<Isa I> { kernels::differentiate<I>(curve, unit, out); });
  return curve.with_rows(out);
}

Tvr parse_tvr(std::string_view name) {
  if (name == "nae") return Tvr::nae;
  if (name == "npmse") return Tvr::npmse;
  require(name == "time", "tvr must be 'nae', 'npmse' or 'time'");
  return Tvr::time;
}

void progress(Curve curve, Tvr method, double* out, Scratch& scratch) {
  float* squares = scratch.take<float>(curve.frames);
  if (method != Tvr::time) dispatch([&]<Isa I> { kernels::squared_steps<I>(curve, squares); });
  double total = out[0] = 0;
  for (std::size_t k = 1; k < curve.frames; ++k) {
    const double seconds = curve.times[k] - curve.times[k - 1];
    out[k] = total += method == Tvr::time    ? seconds
                      : method == Tvr::npmse ? std::sqrt(squares[k - 1])
                                             : squares[k - 1] / seconds;
  }
  if (total > 0) {
    for (std::size_t k = 1; k < curve.frames; ++k) out[k] /= total;
  } else if (method != Tvr::time) {
    progress(curve, Tvr::time, out, scratch);
  }
}

void times_of_even_progress(Curve curve, const double* progress, std::span<double> out) {
  // The ends are pinned, since a pause there would make them ambiguous.
  std::ranges::fill(out, curve.times[curve.frames - 1]);
  out.front() = curve.times[0];
  for (std::size_t i = 1, k = 1; i + 1 < out.size() && curve.frames > 1; ++i) {
    const double level = double(i) / double(out.size() - 1);
    while (k + 1 < curve.frames && progress[k] < level) ++k;
    const double share = (level - progress[k - 1]) / (progress[k] - progress[k - 1]);
    out[i] = curve.times[k - 1] + share * (curve.times[k] - curve.times[k - 1]);
  }
}

}  // namespace anyview
