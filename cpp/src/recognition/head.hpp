#pragma once

#include <memory>
#include <optional>

#include "descriptors/descriptor.hpp"
#include "recognition/phases.hpp"
#include "recognition/verdict.hpp"

namespace anyview {

/// What a model has learned of one kind of clip, such as a whole body, an upper body or a pair.
class Head {
 public:
  explicit Head(Record source);
  Head(const Head&) = delete;

  /// Whether a clip shows all the parts that this head needs.
  bool suits(const Clip& clip) const;

  /// The best of its labels, and that label's score. Given room for an opinion of `all` labels, it
  /// goes by the verifiers alone, since the SVM only ranks and may take far longer.
  Verdict judge(const Movement& movement, Scratch& scratch, std::span<Opinion> all = {}) const;

  /// Writes clips x labels margins, for at most kClipsPerPass clips that were taken.
  void write_margins(std::span<const Clip> clips, float* margins, Scratch& scratch) const;

  const Record record;
  const std::unique_ptr<const Descriptor> descriptor;
  const Record::Texts& labels;
  /// The position of the label "background", or one past the last.
  const std::size_t background;
  const Phases phases;
  /// Whether its actions are a hand's. They all raise it alike, so a set need not be of one label.
  const bool of_gestures;
  /// The shortest and longest usual duration: of all actions, and of each class in turn.
  const std::span<const float> durations, class_durations;

 private:
  Posture posture_of(const Movement& movement) const;

  /// The joints of each part.
  std::vector<std::vector<int>> parts_;
  /// From features to each class's log-odds against "something else".
  const Machines verifiers_;
  /// The SVM, which ranks the classes. Without one, the verifiers do.
  std::optional<Machines> machines_;
  /// For each class, whether it is decided by a part that this head lacks. Empty if none is.
  std::span<const std::int32_t> undecidable_;
  /// As weigh_posture takes them, for a descriptor that is blind to gravity.
  std::span<const float> postures_;
  /// If there are any, the best label is scored alone: its verifier's value, less `weight` times
  /// log(floor + the squared distance to its centroid).
  struct {
    std::span<const float> features;
    float weight, floor;
  } centroids_ = {};
};

}  // namespace anyview
