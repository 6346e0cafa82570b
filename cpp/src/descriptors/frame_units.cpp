#include "descriptors/frame_units.hpp"

#include <algorithm>
#include <cmath>

#include "skeleton/posture.hpp"

namespace anyview {

using kernels::kSteps, kernels::kUnitsPerBlock;

FrameChannels::FrameChannels(const Record& record, const Descriptor& descriptor)
    : descriptor_(descriptor),
      table_(record, "frame", descriptor),
      seconds_(record.floats("frame.seconds", kSteps, 1e3f)) {}

void FrameChannels::follow(const Clip& recent, Trail& trail, Scratch& scratch) const {
  // A pose network's doubtful guesses are kept: a stand-in that came and went would look like
  // movement.
  const Clip guessed{recent.joints, recent.times, {}, recent.up, /*sparse=*/true};
  const bool begun = trail.clues.has_value();
  if (!begun) trail.clues.emplace(recent.up);
  const Curve curve = descriptor_.clean(guessed, scratch, {&*trail.clues, 1}).curve;
  float* row = scratch.take<float>(curve.width + 1);
  *std::copy_n(curve.rows + curve.size() - curve.width, curve.width, row) = 0;
  const float* places = table_.landmarks({row, nullptr, 1, curve.width}, scratch).rows;

  const double now = curve.times[curve.frames - 1];
  float kept[kSteps];
  for (int step = 0; step < kSteps; ++step) {
    kept[step] =
        begun && seconds_[step] > 0 ? std::exp(float(trail.time - now) / seconds_[step]) : 0;
  }
  for (std::size_t i = 0; i < table_.width(); ++i) {
    float* means = &trail.means[i * kSteps];
    const float place = places[i];
    for (int step = 0; step < kSteps; ++step)
      means[step] = place + kept[step] * (means[step] - place);
  }
  trail.time = now;
}

void FrameChannels::write(const Trail& trail, Up up, float* out, Scratch& scratch) const {
  float* values = scratch.take<float>(table_.rows() * kSteps);
  std::ranges::copy(trail.means, values);
  table_.evaluate(vertical_of(up), values);
  for (const int row : table_.outputs()) *out++ = values[row * kSteps + kSteps - 1];
}

FrameUnits::FrameUnits(std::span<const float> weights, std::span<const float> bias)
    : count_(bias.size()),
      channels_(weights.size() / count_),
      blocks_((count_ + kUnitsPerBlock - 1) / kUnitsPerBlock * (channels_ + 1)) {
  for (std::size_t unit = 0; unit < count_; ++unit) {
    Block* block = &blocks_[unit / kUnitsPerBlock * (channels_ + 1)];
    for (std::size_t i = 0; i <= channels_; ++i) {
      block[i].weights[unit % kUnitsPerBlock] =
          i < channels_ ? weights[unit * channels_ + i] : bias[unit];
    }
  }
}

void FrameUnits::activate(const float* channels, std::size_t images, std::size_t frames,
                          float* out) const {
  std::fill_n(out, frames * count_, 0.f);
  // A block's weights stay in the nearest cache through all the frames.
  for (std::size_t first = 0; first < count_; first += kUnitsPerBlock) {
    const float* weights = blocks_[first / kUnitsPerBlock * (channels_ + 1)].weights;
    for (std::size_t image = 0; image < frames * images; image += 2) {
      float sums[kUnitsPerBlock], *units = out + image / images * count_ + first;
      dispatch([&]<Isa I> {
        kernels::rectified_sums<I>(weights, channels + image * channels_, channels_, sums);
      });
      std::transform(sums, sums + std::min(kUnitsPerBlock, count_ - first), units, units,
                     std::plus());
    }
  }
}

}  // namespace anyview
