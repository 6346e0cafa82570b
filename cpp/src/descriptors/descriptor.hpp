#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "anyview/clip.hpp"
#include "descriptors/machines.hpp"
#include "kernels/curve.hpp"
#include "skeleton/axes.hpp"
#include "skeleton/body.hpp"
#include "skeleton/intake.hpp"
#include "skeleton/reference.hpp"
#include "support/record.hpp"
#include "support/scratch.hpp"

namespace anyview {

/// A clip once it is clean.
struct Movement {
  Curve curve;
  Up up;
};

/// Turns a clip into a fixed number of features. It is built from a record of its settings and
/// learned state, which it validates, and is immutable, so threads can share it.
class Descriptor {
 public:
  explicit Descriptor(const Record& record);
  virtual ~Descriptor() = default;

  virtual std::size_t size() const = 0;

  /// Writes size() features.
  virtual void describe(const Movement& movement, float* features, Scratch& scratch) const = 0;

  /// Whether each class's machine reads features of its own, which only score() can give.
  virtual bool depends_on_class() const { return false; }

  /// Writes every class's score, and the features that describe() gives.
  virtual void score(const Movement& movement, const Machines& machines, float* scores,
                     float* features, Scratch& scratch) const;

  /// The people in each of its frames. Two are joined as skeleton/pair.hpp says.
  std::size_t people() const { return bodies_.size(); }
  std::size_t frame_joints() const { return bodies_[0].layout_joints; }

  /// Whether one valid frame has something of everybody to describe, and has them within reach.
  bool sees_people(std::span<const float> frame) const;
  /// Whether a clip shows this part, a list of joints, of everybody.
  bool shows(const Clip& clip, std::span<const int> part) const;

  Intake intake() const { return {bodies_[0], habits_}; }
  /// The clip as intake() gives it.
  Clip take(const Clip& clip, Scratch& scratch) const;

  /// Cleans a clip that was taken.
  Movement clean(const Clip& clip, Scratch& scratch, StreamClues stream = {}) const;

  const Body body;
  const Reference reference;

 private:
  std::vector<Body> bodies_;
  Habits habits_;
  float min_confidence_;
  /// How far apart two people may be, in torso lengths.
  float reach_;
  /// Joints that count as never seen.
  std::vector<int> hidden_;
};

Layout read_layout(const Record& record);

/// The descriptor that the record's "descriptor" entry names.
std::unique_ptr<Descriptor> make_descriptor(const Record& record);

/// Calls task(first, count) on threads, for runs of `clips` clips that are best scored together.
void in_passes(std::size_t clips, std::size_t threads,
               const std::function<void(std::size_t, std::size_t)>& task);

/// Writes clips x size() features.
void describe(const Descriptor& descriptor, std::span<const Clip> clips, float* features,
              std::size_t threads);

}  // namespace anyview
