#pragma once

#include <memory>
#include <span>
#include <vector>

#include "anyview/clip.hpp"
#include "curves/curve.hpp"
#include "skeleton/body.hpp"
#include "skeleton/reference.hpp"
#include "storage/record.hpp"
#include "support/scratch.hpp"

namespace anyview {

/// One linear machine per class.
struct Machines {
  /// Classes x features.
  std::span<const float> weights;
  std::span<const float> bias;

  /// Writes the scores of `count` machines from `first` on.
  void score(const float* features, std::size_t first, std::size_t count, float* scores) const;
};

/// Turns a clip into a fixed number of features. It is built from a record of its settings and
/// learned state, which it validates, and is immutable, so threads can share it.
class Descriptor {
 public:
  explicit Descriptor(const Record& record);
  virtual ~Descriptor() = default;

  virtual std::size_t size() const = 0;

  /// Writes size() features of a clean curve.
  virtual void describe(Curve curve, float* features, Scratch& scratch) const = 0;

  /// Writes every class's score, and returns the features that describe() gives.
  virtual const float* score(Curve curve, const Machines& machines, float* scores,
                             Scratch& scratch) const;

  Curve clean(const Clip& clip, Scratch& scratch) const;

  const Layout layout;
  const Body body;
  const Reference reference;

 private:
  float min_confidence_;
};

Layout read_layout(const Record& record);

/// The descriptor that the record's "descriptor" entry names.
std::unique_ptr<Descriptor> make_descriptor(const Record& record);

/// Writes clips x size() features.
void describe(const Descriptor& descriptor, std::span<const Clip> clips, float* features,
              std::size_t threads);

}  // namespace anyview
