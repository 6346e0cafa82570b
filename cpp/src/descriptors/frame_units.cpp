#include "descriptors/frame_units.hpp"

#include <algorithm>
#include <cmath>

#include "skeleton/pose.hpp"

namespace anyview {
namespace {

using kernels::kLandmarks, kernels::kLandmarkParents, kernels::kShoulder, kernels::kSide;
using kernels::kUnitsPerBlock;

/// Movement slower than this, in torsos a second over all landmarks, is not scaled up in full.
constexpr float kStillness = 1.5f;
/// The length of a block of movement, beside bone directions of length one.
constexpr float kMovement = 2.5f;

int other_side(int landmark) {
  if (landmark < kShoulder) return landmark;
  return landmark < kShoulder + kSide ? landmark + kSide : landmark - kSide;
}

}  // namespace

Places Trail::follow(int person, std::size_t scale, const Places& places, float per_torso,
                     double now, bool begun) {
  const double seconds = kSeconds[scale];
  const float kept = begun ? float(std::exp((time - now) / seconds)) : 0;
  Places ways;
  float squares = 0;
  for (int i = 0; i < kLandmarks; ++i) {
    Vector& mean = means[person][scale][i];
    const Vector way = kept > 0 ? kept * (places[i] - mean) : Vector{};
    mean = places[i] - way;
    ways[i] = per_torso * way;
    squares += ways[i].dot(ways[i]);
  }
  const float gain = kMovement / (std::sqrt(squares) + kStillness * float(seconds));
  for (Vector& way : ways) way = gain > 0 ? gain * way : Vector{};
  return ways;
}

FrameChannels::FrameChannels(const Record& record, const Descriptor& descriptor)
    : descriptor_(descriptor),
      landmarks_(record.integers("landmarks", 2 * kLandmarks, 0, int(descriptor.body.size()) - 1)) {
}

void FrameChannels::write(const Clip& recent, bool without_legs, Trail& trail, float* out) const {
  Scratch scratch;
  // A pose network's doubtful guesses are kept: a stand-in that came and went would look like
  // movement.
  const Clip guessed{recent.joints, recent.times, {}, recent.up, /*sparse=*/true};
  const bool begun = trail.clues.has_value();
  if (!begun) trail.clues.emplace(recent.up);
  const Curve curve = descriptor_.clean(guessed, without_legs, scratch, &*trail.clues);
  const Curve frame = curve.part(curve.frames - 1, curve.frames);
  if (descriptor_.people() == 2) {
    write_pair(frame, begun, trail, out);
  } else {
    write_person(frame, begun, trail, out);
  }
  trail.time = *frame.times;
}

Places FrameChannels::places_in(const float* row) const {
  Places places;
  for (int i = 0; i < kLandmarks; ++i) {
    places[i] = 0.5f * (joint_of(row, landmarks_[2 * i]) + joint_of(row, landmarks_[2 * i + 1]));
    if (i > 0) places[i] = places[i] - places[0];
  }
  return places;
}

void FrameChannels::write_person(Curve frame, bool begun, Trail& trail, float* out) const {
  const kernels::Axes axes = torso_axes(frame, descriptor_.body);
  const float per_torso = 1 / (torso_length(frame.rows, descriptor_.body) + 1e-30f);
  const Places places = places_in(frame.rows);
  std::fill_n(out, 2 * kCount, 0.f);
  const auto put_block = [&](auto vector_of) {
    for (int i = 0; i < kLandmarks; ++i) {
      const Vector v = vector_of(i);
      const Vector seen{v.dot(joint_of(axes.rows[0], 0)), v.dot(joint_of(axes.rows[1], 0)),
                        v.dot(joint_of(axes.rows[2], 0))};
      seen.store(out + 3 * i);
      Vector{-seen.x, seen.y, seen.z}.store(out + kCount + 3 * other_side(i));
    }
    out += 3 * kLandmarks;
  };
  put_block([&](int i) {
    const int parent = kLandmarkParents[i];
    return i == 0 ? Vector{} : (parent == 0 ? places[i] : places[i] - places[parent]).unit();
  });
  for (std::size_t scale = 0; scale < Trail::kSeconds.size(); ++scale) {
    const Places ways = trail.follow(0, scale, places, per_torso, *frame.times, begun);
    put_block([&](int i) { return ways[i]; });
  }
}

FrameUnits::FrameUnits(std::span<const float> weights, std::span<const float> bias)
    : count_(bias.size()), blocks_((count_ + kUnitsPerBlock - 1) / kUnitsPerBlock) {
  constexpr std::size_t kCount = FrameChannels::kCount;
  for (std::size_t unit = 0; unit < count_; ++unit) {
    for (std::size_t i = 0; i <= kCount; ++i) {
      blocks_[unit / kUnitsPerBlock].weights[i][unit % kUnitsPerBlock] =
          i < kCount ? weights[unit * kCount + i] : bias[unit];
    }
  }
}

void FrameUnits::activate(const float* channels, std::size_t frames, float* out) const {
  constexpr std::size_t kCount = FrameChannels::kCount;
  // A block's weights stay in the nearest cache through all the frames.
  for (std::size_t first = 0; first < count_; first += kUnitsPerBlock) {
    const float* weights = blocks_[first / kUnitsPerBlock].weights[0];
    for (std::size_t k = 0; k < frames; ++k) {
      float sums[kUnitsPerBlock];
      dispatch([&]<Isa I> {
        kernels::rectified_sums<I>(weights, channels + 2 * k * kCount, kCount, sums);
      });
      std::copy_n(sums, std::min(kUnitsPerBlock, count_ - first), out + k * count_ + first);
    }
  }
}

}  // namespace anyview
