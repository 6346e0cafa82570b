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
#include "skeleton/clean.hpp"
#include "skeleton/reference.hpp"
#include "support/record.hpp"
#include "support/scratch.hpp"

namespace anyview {

/// Turns a clip into a fixed number of features. It is built from a record of its settings and
/// learned state, which it validates, and is immutable, so threads can share it.
class Descriptor {
 public:
  explicit Descriptor(const Record& record);
  virtual ~Descriptor() = default;

  virtual std::size_t size() const = 0;

  /// The people in each of its frames. Two are joined as skeleton/pair.hpp says.
  virtual std::size_t people() const { return 1; }

  /// Writes size() features of a clean curve.
  virtual void describe(Curve curve, float* features, Scratch& scratch) const = 0;

  /// Whether each class's machine reads features of its own, which only score() can give.
  virtual bool depends_on_class() const { return false; }

  /// Writes every class's score, and the features that describe() gives.
  virtual void score(Curve curve, const Machines& machines, float* scores, float* features,
                     Scratch& scratch) const;

  /// Whether one valid frame has anything left to describe, even with its legs hidden.
  virtual bool sees_person(std::span<const float> frame) const { return sees(body, frame); }

  virtual bool shows_legs(const Clip& clip) const;

  /// Joints that training never saw are hidden, and on request the legs too.
  virtual Curve clean(const Clip& clip, bool without_legs, Scratch& scratch,
                      AxisClues* clues = nullptr) const;

  /// The clip with the three coordinates that this descriptor works on.
  Clip take(const Clip& clip, Scratch& scratch) const;

  const Layout layout;
  const Body body;
  const Reference reference;
  /// Whether it was trained on 2D keypoints.
  const bool flat;
  /// Whether the hips moved through the room in its training clips.
  const bool travels;

 protected:
  bool sees(const Body& person, std::span<const float> frame) const;
  Cleaning cleaning(bool without_legs, AxisClues* clues) const;

 private:
  float min_confidence_;
  std::vector<int> hidden_, hidden_with_legs_;
};

Layout read_layout(const Record& record);

/// The descriptor that the record's "descriptor" entry names.
std::unique_ptr<Descriptor> make_descriptor(const Record& record);

/// Calls task(first, count) on threads, for runs of `clips` clips that are best scored together.
void in_passes(std::size_t clips, std::size_t threads,
               const std::function<void(std::size_t, std::size_t)>& task);

/// Writes clips x size() features.
void describe(const Descriptor& descriptor, std::span<const Clip> clips, bool without_legs,
              float* features, std::size_t threads);

}  // namespace anyview
