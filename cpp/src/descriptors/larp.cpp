// LARP: the relative poses of all bones, as a curve in a Lie algebra.

#include "anyview/limits.hpp"
#include "curves/motion.hpp"
#include "curves/pyramid.hpp"
#include "descriptors/descriptor.hpp"
#include "skeleton/bone_pairs.hpp"
#include "skeleton/pose.hpp"
#include "support/require.hpp"

namespace anyview {
namespace {

/// The first rotation component is zero in every frame, and is left out.
constexpr std::size_t kFirstComponent = 1;

/// The curve itself, frames x width, which is what training needs first.
class LarpCurve : public Descriptor {
 public:
  explicit LarpCurve(const Record& record)
      : Descriptor(record),
        frames_(record.integer("frames", 4, 1000)),
        width_((6 - kFirstComponent) * bone_pairs(body)),
        smoothing_(record.number("smoothing", 0, 10)) {
    require(width_ > 0 && frames_ * width_ <= limits::kFeatures,
            "LARP's curve would be too large; use fewer joints or frames");
  }

  std::size_t size() const override { return frames_ * width_; }

  void describe(const Movement& movement, float* features, Scratch& scratch) const override {
    Curve curve = movement.curve;
    float *a = scratch.take<float>(curve.size()), *b = scratch.take<float>(curve.size());
    curve = smooth(curve, smoothing_, a);
    curve = normalise(curve, body, reference.bone_lengths, b);
    curve = face_front(curve, body, b);
    const std::span at(scratch.take<double>(frames_), frames_);
    for (std::size_t i = 0; i < frames_; ++i) {
      at[i] = curve.times[0] + curve.duration() * double(i) / double(frames_ - 1);
    }
    bone_pair_curve(curve, body, at, kFirstComponent, features);
  }

 protected:
  std::size_t frames_, width_;
  double smoothing_;
};

/// Each class's machine sees the pyramid of the curve warped onto that class's nominal curve.
class Larp final : public LarpCurve {
 public:
  explicit Larp(const Record& record)
      : LarpCurve(record),
        pyramid_(frames_, record.integer("bins", 1, 500), record.integer("root", 0, 1)),
        nominal_(record.floats("nominal", record.texts("labels").size() * frames_ * width_)) {}

  std::size_t size() const override { return pyramid_.rows() * width_; }

  void describe(const Movement& movement, float* features, Scratch& scratch) const override {
    pyramid_.apply(algebra_curve(movement, scratch), nullptr, features, scratch);
  }

  bool depends_on_class() const override { return true; }

  void score(const Movement& movement, const Machines& machines, float* scores, float* features,
             Scratch& scratch) const override {
    const Curve curve = algebra_curve(movement, scratch);
    for (std::size_t label = 0; label < machines.size(); ++label) {
      const Curve nominal = curve.with_rows(&nominal_[label * curve.size()]);
      pyramid_.apply(curve, &nominal, features, scratch);
      scores[label] = machines.score_of(label, features);
    }
    pyramid_.apply(curve, nullptr, features, scratch);
  }

 private:
  Curve algebra_curve(const Movement& movement, Scratch& scratch) const {
    float* rows = scratch.take<float>(frames_ * width_);
    LarpCurve::describe(movement, rows, scratch);
    return {rows, nullptr, frames_, width_};
  }

  Pyramid pyramid_;
  std::vector<float> nominal_;
};

}  // namespace

std::unique_ptr<Descriptor> make_larp(const Record& record) {
  if (!record.has("nominal")) return std::make_unique<LarpCurve>(record);
  return std::make_unique<Larp>(record);
}

}  // namespace anyview
