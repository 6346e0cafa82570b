#pragma once

#include <array>
#include <vector>

#include "descriptors/descriptor.hpp"
#include "kernels/relational_channels.hpp"

namespace anyview {

/// The first half of the relational descriptor: quantities that do not depend on the camera, at
/// even steps of a clip. Training uses it alone, to learn their usual values.
class RelationalChannels : public Descriptor {
 public:
  explicit RelationalChannels(const Record& record);

  std::size_t size() const override { return kPaces + 2 * channel_count() * kernels::kSteps; }

  /// Writes the paces, the clip's channels, and those of its mirror image.
  void describe(Curve curve, float* features, Scratch& scratch) const override;

  /// What a channel measures, and the two landmarks that it is about.
  struct Channel {
    const char* family;
    int first, second;
  };
  /// Every channel, in the order in which they are written.
  virtual std::vector<Channel> channels() const;

  /// The logarithms of a clip's speed, duration and number of repetitions.
  static constexpr std::size_t kPaces = 3;

 protected:
  using Paces = std::array<float, kPaces>;

  std::size_t channel_count() const;

  /// Writes the oriented paths of the curve's landmarks.
  Paces trace(Curve curve, kernels::Paths& paths, Scratch& scratch) const;

  /// Writes the channels of the paths, and then mirrors the paths for the next call.
  void next_image(kernels::Paths& paths, float* channels) const;

  // The steps of trace().
  /// As much idle time as a neatly cut clip has at each end, as a share of its movement.
  static constexpr double kIdleMargin = 0.25;
  using Instants = std::array<double, kernels::kSteps>;
  Curve landmark_cells(Curve curve, Scratch& scratch) const;
  static Curve around_hips(Curve cells, Scratch& scratch);
  /// In cells, even in time plus distance moved.
  static Instants even_steps(Curve pose, Scratch& scratch);
  /// Samples the hips' `travel`, and the `pose` around them.
  static void sample(Curve travel, Curve pose, const Instants& at, kernels::Paths& paths);

 private:
  /// Each landmark lies midway between two joints of the body.
  Record::Integers landmarks_;
  Record::Integers angles_, distances_;
  /// Whether one repetition, without idle time around it, stands for the clip.
  bool focuses_;
};

}  // namespace anyview
