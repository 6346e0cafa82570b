#pragma once

#include <memory>
#include <optional>

#include "descriptors/descriptor.hpp"
#include "recognition/phases.hpp"
#include "recognition/verdict.hpp"
#include "recognition/view.hpp"

namespace anyview {

/// A validated model record, with views of the parts that recognition reads.
struct ModelData {
  explicit ModelData(Record source);
  ModelData(const ModelData&) = delete;

  /// A clip made ready for the view that suits it.
  struct Sighting {
    const View& view;
    Curve curve;
    Posture posture;
  };
  Sighting look_at(const Clip& clip, Scratch& scratch) const;

  /// The best label and its score.
  Verdict judge(const Sighting& sighting, Scratch& scratch) const;

  /// Writes clips x labels margins, for at most kClipsPerPass clips.
  void write_margins(std::span<const Clip> clips, float* margins) const;

  const Record record;
  const std::unique_ptr<const Descriptor> descriptor;
  const Record::Texts& labels;
  /// The position of the label "background", or one past the last.
  const std::size_t background;
  const View whole;
  const std::optional<View> upper;
  const Phases phases;
  /// As weigh_posture takes them.
  const std::span<const float> postures;

  /// The shortest and longest usual duration: of all actions, and of each class in turn.
  const std::span<const float> durations, class_durations;

 private:
  /// Version 1 files score the best label alone: its verifier's value, less `weight` times
  /// log(floor + the squared distance to its centroid).
  struct Centroids {
    std::span<const float> features;
    float weight, floor;
  };
  std::optional<Centroids> centroids_;
};

}  // namespace anyview
