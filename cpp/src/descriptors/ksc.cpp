// Kinematic Spline Curves: position, velocity and acceleration at even steps of the motion.

#include <cmath>

#include "curves/motion.hpp"
#include "curves/spline.hpp"
#include "descriptors/descriptor.hpp"
#include "kernels/linear.hpp"
#include "skeleton/pose.hpp"

namespace anyview {
namespace {

/// Two frames of a Kinect recording, the span of the paper's differences.
constexpr double kTimeUnit = 2.0 / 15;
/// Motion of fewer torso lengths per time unit than this is noise, and is not scaled up.
constexpr float kStill = 0.05f;
constexpr float kAccelerationShare = 0.7f;

class Ksc final : public Descriptor {
 public:
  explicit Ksc(const Record& record)
      : Descriptor(record),
        samples_(record.integer("samples", 2, 1000)),
        tvr_(parse_tvr(record.text("tvr"))),
        smoothing_(record.number("smoothing", 0, 10)),
        motion_weight_(record.number("motion_weight", 0, 1000)) {}

  std::size_t size() const override { return 3 * samples_ * body.width(); }

  void describe(const Movement& movement, float* features, Scratch& scratch) const override {
    Curve curve = movement.curve;
    float *a = scratch.take<float>(curve.size()), *b = scratch.take<float>(curve.size());
    curve = smooth(curve, smoothing_, a);
    curve = normalise_and_align(curve, body, reference.bone_lengths, b);

    // The spline runs over time: with knots at the progress, it would ring wherever they bunch up.
    double* phi = scratch.take<double>(curve.frames);
    const std::span at(scratch.take<double>(samples_), samples_);
    progress(curve, tvr_, phi, scratch);
    times_of_even_progress(curve, phi, at);
    const SplineSampler spline(curve, at, scratch);

    const std::size_t block = samples_ * curve.width;
    spline.sample(curve, features);
    const Curve velocity = differentiate(curve, kTimeUnit, a);
    spline.sample(velocity, features + block);
    spline.sample(differentiate(velocity, kTimeUnit, b), features + 2 * block);
    weigh(features + block, block, motion_weight_);
    weigh(features + 2 * block, block, kAccelerationShare * motion_weight_);
  }

 private:
  /// Scales a block so that a sample's length is about `weight`, which takes out the pace.
  void weigh(float* block, std::size_t size, float weight) const {
    const float count = float(samples_);
    dispatch([&]<Isa I> {
      kernels::rescale<I>(block, size, weight * std::sqrt(count), count * kStill * kStill);
    });
  }

  std::size_t samples_;
  Tvr tvr_;
  double smoothing_;
  float motion_weight_;
};

}  // namespace

std::unique_ptr<Descriptor> make_ksc(const Record& record) { return std::make_unique<Ksc>(record); }

}  // namespace anyview
