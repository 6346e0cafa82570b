#include "descriptors/frame_units.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "skeleton/posture.hpp"

namespace anyview {

using kernels::kFolded, kernels::kFoldedSteps, kernels::kSteps, kernels::kUnitsPerBlock;

namespace {

/// `between` gives the one value that stands for the steps from the second on.
std::vector<float> folded(std::span<const float> rows, auto between) {
  std::vector<float> values;
  for (auto row = rows.begin(); row < rows.end(); row += kSteps) {
    values.insert(values.end(), {row[0], between(row + 1), row[kSteps - 2], row[kSteps - 1]});
  }
  return values;
}

}  // namespace

FrameChannels::FrameChannels(const Record& record, const Descriptor& descriptor)
    : descriptor_(descriptor),
      table_(record, "frame", descriptor),
      constants_(
          folded(table_.constants(),
                 [](auto it) { return float(std::reduce(it, it + kFolded, 0.) / kFolded); })),
      seconds_(folded(record.floats("frame.seconds", kSteps, 1e3f), [](auto it) { return *it; })) {}

void FrameChannels::follow(const Clip& recent, Trail& trail, Scratch& scratch) const {
  // A pose network's doubtful guesses are kept: a stand-in that came and went would look like
  // movement.
  const Clip guessed{recent.joints, recent.times, {}, recent.up, /*sparse=*/true};
  const bool begun = trail.clues.has_value();
  if (!begun) trail.clues.emplace(recent.up);
  const Curve curve = descriptor_.clean(guessed, scratch, {&*trail.clues, 1}).curve;
  const float* row = curve.rows + curve.size() - curve.width;

  const double now = curve.times[curve.frames - 1];
  float kept[kFoldedSteps];
  for (int step = 0; step < kFoldedSteps; ++step) {
    kept[step] =
        begun && seconds_[step] > 0 ? std::exp(float(trail.time - now) / seconds_[step]) : 0;
  }
  float* means = trail.means.data();
  for (auto joint = table_.joints().begin(); joint < table_.joints().end(); joint += 2) {
    for (int axis = 0; axis < 3; ++axis, means += kFoldedSteps) {
      const float place = 0.5f * (row[3 * joint[0] + axis] + row[3 * joint[1] + axis]);
      for (int step = 0; step < kFoldedSteps; ++step)
        means[step] = place + kept[step] * (means[step] - place);
    }
  }
  trail.time = now;
}

void FrameChannels::write(const Trail& trail, Up up, float* out, Scratch& scratch) const {
  float* values = scratch.take<float>(table_.rows() * kFoldedSteps);
  float* next = std::ranges::copy(trail.means, values).out;
  const auto [x, y, z] = vertical_of(up);
  for (const float part : {x, y, z}) next = std::fill_n(next, kFoldedSteps, part);
  const std::span operations = table_.operations();
  dispatch([&]<Isa I> {
    kernels::evaluate_folded<I>(operations.data(), operations.size(), constants_.data(),
                                table_.width() + 3, values);
  });
  for (const int row : table_.outputs()) *out++ = values[(row + 1) * kFoldedSteps - 1];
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
