#include "skeleton/reference.hpp"

#include <array>
#include <cmath>

#include "skeleton/clean.hpp"
#include "skeleton/pose.hpp"
#include "support/parallel.hpp"

namespace anyview {
namespace {

/// Sums over the frames in which a bone has a length.
struct BoneSums {
  std::array<double, 3> vector = {};
  double length = 0, weight = 0;
};

/// Every clip weighs the same, whatever its length and unit.
void measure(Curve curve, const Body& body, BoneSums* sums) {
  const std::size_t stride = curve.frames / 8 + 1;
  double torso = 0, frames = 0;
  for (std::size_t k = 0; k < curve.frames; k += stride, ++frames) {
    torso += torso_length(curve.rows + k * curve.width, body);
  }
  if (!(torso > 1e-12)) return;
  for (std::size_t k = 0; k < curve.frames; k += stride) {
    const float* row = curve.rows + k * curve.width;
    const kernels::Axes axes = torso_axes({row, curve.times, 1, curve.width}, body);
    for (std::size_t j = 1; j < body.size(); ++j) {
      std::array<double, 3> bone = {};
      for (int i = 0; i < 3; ++i) {
        for (int axis = 0; axis < 3; ++axis) {
          bone[i] += axes.rows[i][axis] * (row[3 * j + axis] - row[3 * body.parents[j] + axis]);
        }
      }
      const double length = std::sqrt(bone[0] * bone[0] + bone[1] * bone[1] + bone[2] * bone[2]);
      // A bone a hundred torsos long is a glitch, and would swamp the mean.
      if (length == 0 || length > 100 * torso / frames) continue;
      for (int i = 0; i < 3; ++i) sums[j].vector[i] += bone[i] / torso;
      sums[j].length += length / torso;
      sums[j].weight += 1 / frames;
    }
  }
}

}  // namespace

Reference measure_reference(std::span<const Clip> clips, const Body& body, std::size_t threads) {
  std::vector<BoneSums> sums(clips.size() * body.size());
  parallel_for(clips.size(), threads, [&](std::size_t i) {
    Scratch scratch;
    measure(clean(clips[i], body, {}, scratch), body, &sums[i * body.size()]);
  });
  Reference reference;
  for (std::size_t j = 0; j < body.size(); ++j) {
    BoneSums total;
    for (std::size_t i = j; i < sums.size(); i += body.size()) {
      for (int axis = 0; axis < 3; ++axis) total.vector[axis] += sums[i].vector[axis];
      total.length += sums[i].length;
      total.weight += sums[i].weight;
    }
    const double share = total.weight > 0 ? 1 / total.weight : 0;
    reference.bone_lengths.push_back(float(share * total.length));
    for (const double sum : total.vector) reference.rest_bones.push_back(float(share * sum));
  }
  return reference;
}

}  // namespace anyview
