#include "descriptors/pair_channels.hpp"

#include <algorithm>

#include "kernels/pair_channels.hpp"
#include "skeleton/pair.hpp"
#include "skeleton/repetitions.hpp"
#include "skeleton/sight.hpp"

namespace anyview {
namespace {

using kernels::kContacts, kernels::kLandmarks, kernels::kSteps;

/// Some columns of a curve.
Curve columns(Curve curve, std::size_t first, std::size_t width, Scratch& scratch) {
  float* rows = scratch.take<float>(curve.frames * width);
  for (std::size_t k = 0; k < curve.frames; ++k) {
    std::copy_n(curve.rows + k * curve.width + first, width, rows + k * width);
  }
  return {rows, curve.times, curve.frames, width};
}

/// Two curves side by side.
Curve beside(Curve a, Curve b, Scratch& scratch) {
  float *rows = scratch.take<float>(a.size() + b.size()), *out = rows;
  for (std::size_t k = 0; k < a.frames; ++k) {
    out = std::copy_n(a.rows + k * a.width, a.width, out);
    out = std::copy_n(b.rows + k * b.width, b.width, out);
  }
  return {rows, a.times, a.frames, a.width + b.width};
}

}  // namespace

PairChannels::PairChannels(const Record& record)
    : RelationalChannels(record),
      second_(second_body(body)),
      reach_(record.number("reach", 0, 1e6f)) {}

std::size_t PairChannels::pair_channel_count() const {
  return channel_count() + kernels::kBetweenChannels;
}

std::size_t PairChannels::size() const { return kPaces + 2 * pair_channel_count() * kSteps; }

auto PairChannels::channels() const -> std::vector<Channel> {
  std::vector<Channel> all = RelationalChannels::channels();
  for (const auto& [distances, places] :
       {std::pair{"between: distances", "between: places"},
        {"between: changes of distance", "between: velocities"}}) {
    for (const int own : kContacts) {
      for (const int theirs : kContacts) all.push_back({distances, own, theirs});
    }
    for (int at = 0; at < 2 * kLandmarks; ++at) {
      all.insert(all.end(), 3, {places, at % kLandmarks, at % kLandmarks});
    }
  }
  return all;
}

void PairChannels::describe(Curve curve, float* features, Scratch& scratch) const {
  Pair pair;
  trace_pair(curve, pair, scratch);
  features = std::fill_n(features, kPaces, 0.f);
  write_image(pair, 0, features);
  write_image(pair, 1, features + pair_channel_count() * kSteps);
}

bool PairChannels::sees_person(std::span<const float> frame) const {
  return sees(body, frame) && sees(second_, frame) &&
         !(torsos_apart(frame.data(), body, frame.data(), second_) > reach_);
}

bool PairChannels::shows_legs(const Clip& clip) const {
  return anyview::shows_legs(clip, body) && anyview::shows_legs(clip, second_);
}

Curve PairChannels::clean(const Clip& clip, bool without_legs, Scratch& scratch,
                          AxisClues* clues) const {
  return clean_pair(clip, body, second_, cleaning(without_legs, clues), scratch);
}

void PairChannels::trace_pair(Curve curve, Pair& pair, Scratch& scratch) const {
  curve = without_idle_ends(curve, kIdleMargin, scratch);
  Curve cells[2], poses[2];
  for (const int person : {0, 1}) {
    const Curve own = columns(curve, column_of(person, body), body.width(), scratch);
    cells[person] = landmark_cells(own, scratch);
    poses[person] = around_hips(cells[person], scratch);
  }
  const Instants instants = even_steps(beside(poses[0], poses[1], scratch), scratch);
  float scale = 0;
  for (const int person : {0, 1}) {
    sample(cells[person], poses[person], instants, pair.own[person]);
    pair.shared[person] = pair.own[person];
    scale += 0.5f * dispatch([&]<Isa I> { return kernels::orient<I>(pair.own[person]); });
  }
  for (const int person : {0, 1}) {
    auto& values = pair.shared[person].values;
    for (int axis = 0; axis < 3; ++axis) {
      const float start = 0.5f * (cells[person].rows[axis] - cells[1 - person].rows[axis]);
      for (float& hips : values[kernels::kHips][axis]) hips += start;
      for (auto& landmark : values) {
        for (float& value : landmark[axis]) value *= scale;
      }
    }
  }
}

void PairChannels::write_image(Pair& pair, int person, float* channels) const {
  next_image(pair.own[person], channels);
  dispatch([&]<Isa I> {
    kernels::write_between<I>(pair.shared[person], pair.shared[1 - person],
                              channels + channel_count() * kSteps);
  });
}

}  // namespace anyview
