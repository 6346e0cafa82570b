#pragma once

#include <optional>

#include "descriptors/frame_units.hpp"

namespace anyview {

/// Says of each frame how much it looks like each phase of each action.
class Phases {
 public:
  /// The phases of an action that has a steady order of them. Any other has one.
  static constexpr int kOrdered = 5;
  /// An action may pass through its phases this many times, as a double clap does twice.
  static constexpr int kMaxCycles = 3;
  /// A movement ends far from its first pose at this share of the farthest that it went.
  static constexpr float kFar = 0.63f;
  /// The evidence that a new person's frames reach.
  static constexpr float kUsual = 0.4f;

  Phases(const Record& record, const Descriptor& descriptor, std::size_t classes);

  int count(std::size_t label) const { return counts_[label]; }
  int cycles(std::size_t label) const { return count(label) > 1 ? cycles_[label] : 1; }
  /// Whether the action ends far from where it began, as a fall does.
  bool one_way(std::size_t label) const { return !one_way_.empty() && one_way_[label]; }
  /// Whether frames are told apart at all.
  bool are_known() const { return scorer_.has_value(); }
  /// Whether the action is on for as long as it lasts, however often its movement repeats.
  bool lasts(std::size_t label) const { return scorer_ && count(label) == 1; }
  /// A distance from the first pose, as a share of the training clips'.
  std::optional<float> extent_of(std::size_t label, float distance) const {
    return reaches_.empty() ? std::nullopt
                            : std::optional(distance / std::max(reaches_[label], 1e-6f));
  }
  /// The phases of all classes.
  std::size_t size() const { return size_; }

  Trail new_trail() const { return Trail(trail_width()); }
  /// Whether one stream may use either, from frame to frame.
  bool can_take_over_from(const Phases& other) const {
    return counts_ == other.counts_ && trail_width() == other.trail_width();
  }

  /// Writes size() values for the last of the `recent` frames: above zero for, below it against.
  void weigh(const Clip& recent, Trail& trail, float* evidence) const;

 private:
  std::size_t trail_width() const { return scorer_ ? scorer_->channels.trail_width() : 0; }

  struct Scorer {
    FrameChannels channels;
    FrameUnits units;
    Machines evidence;
  };

  Record::Integers counts_, cycles_, one_way_;
  Record::Floats reaches_;
  std::size_t size_;
  /// Without one, every frame may belong to every action.
  std::optional<Scorer> scorer_;
};

}  // namespace anyview
