#pragma once

#include <memory>

#include "descriptors/descriptor.hpp"
#include "support/record.hpp"

namespace anyview {

/// A validated model record, with views of the parts that recognition reads.
struct ModelData {
  explicit ModelData(Record source);
  ModelData(const ModelData&) = delete;

  struct Verdict {
    std::size_t label;
    float log_odds;
  };

  /// The best label for a clean curve.
  Verdict judge(Curve curve, Scratch& scratch) const;

  const Record record;
  const std::unique_ptr<const Descriptor> descriptor;
  const Record::Texts& labels;
  const Machines machines;

  /// The log-odds of a label are its verifier's value, less distance_weight times
  /// log(distance_floor + the squared distance to its centroid).
  const Machines verifiers;
  const std::span<const float> centroids;
  const float distance_weight, distance_floor;

  /// The shortest and longest usual duration: of all actions, and of each class in turn.
  const std::span<const float> durations, class_durations;
};

float probability(float log_odds);

}  // namespace anyview
