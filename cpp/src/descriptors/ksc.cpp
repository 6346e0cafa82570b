// Kinematic Spline Curves: position, velocity and acceleration at even steps of the motion.

#include "curves/motion.hpp"
#include "curves/spline.hpp"
#include "descriptors/descriptor.hpp"
#include "skeleton/pose.hpp"

namespace anyview {
namespace {

class Ksc final : public Descriptor {
 public:
  explicit Ksc(const Record& record)
      : Descriptor(record),
        samples_(record.integer("samples", 2, 1000)),
        tvr_(parse_tvr(record.text("tvr"))),
        smoothing_(record.number("smoothing", 0, 10)),
        time_unit_(record.number("time_unit", 0, 10)) {}

  std::size_t size() const override { return 3 * samples_ * body.width(); }

  void describe(Curve curve, float* features, Scratch& scratch) const override {
    float *a = scratch.take<float>(curve.size()), *b = scratch.take<float>(curve.size());
    curve = smooth(curve, smoothing_, a);
    curve = normalise(curve, body, reference.bone_lengths, b);
    curve = align(curve, body, b);

    // The spline runs over time: with knots at the progress, it would ring wherever they bunch up.
    double* phi = scratch.take<double>(curve.frames);
    const std::span at(scratch.take<double>(samples_), samples_);
    progress(curve, tvr_, phi, scratch);
    times_of_even_progress(curve, phi, at);
    const SplineSampler spline(curve, at, scratch);

    const std::size_t block = samples_ * curve.width;
    spline.sample(curve, features);
    const Curve velocity = differentiate(curve, time_unit_, a);
    spline.sample(velocity, features + block);
    spline.sample(differentiate(velocity, time_unit_, b), features + 2 * block);
  }

 private:
  std::size_t samples_;
  Tvr tvr_;
  double smoothing_, time_unit_;
};

}  // namespace

std::unique_ptr<Descriptor> make_ksc(const Record& record) { return std::make_unique<Ksc>(record); }

}  // namespace anyview
