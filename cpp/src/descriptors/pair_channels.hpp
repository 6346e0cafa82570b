#pragma once

#include "descriptors/relational_channels.hpp"

namespace anyview {

/// The relational channels of one person of two, followed by those of what lies between them.
/// Training uses it alone, to learn their usual values.
class PairChannels : public RelationalChannels {
 public:
  explicit PairChannels(const Record& record);

  std::size_t people() const override { return 2; }
  std::size_t size() const override;
  /// Writes paces of zero, and the channels as each of the two has them.
  void describe(Curve curve, float* features, Scratch& scratch) const override;
  std::vector<Channel> channels() const override;

  /// People who are farther apart than in training do not count as seen.
  bool sees_person(std::span<const float> frame) const override;
  bool shows_legs(const Clip& clip) const override;
  Curve clean(const Clip& clip, bool without_legs, Scratch& scratch,
              AxisClues* clues) const override;

 protected:
  /// Each person in their own axes, and in the space that they share.
  struct Pair {
    kernels::Paths own[2], shared[2];
  };

  std::size_t pair_channel_count() const;
  void trace_pair(Curve curve, Pair& pair, Scratch& scratch) const;
  /// Writes the channels as `person` has them, and mirrors that person's own paths.
  void write_image(Pair& pair, int person, float* channels) const;

 private:
  const Body second_;
  /// In torso lengths.
  const float reach_;
};

}  // namespace anyview
