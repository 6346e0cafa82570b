#include "descriptors/descriptor.hpp"

#include <algorithm>

#include "kernels/linear.hpp"
#include "skeleton/clean.hpp"
#include "support/parallel.hpp"

namespace anyview {

void Machines::score(const float* features, std::size_t clips, float* scores) const {
  dispatch([&]<Isa I> {
    kernels::linear_scores<I>(weights.data(), bias.data(), bias.size(), features, clips,
                              weights.size() / bias.size(), scores);
  });
}

float Machines::score_of(std::size_t label, const float* features) const {
  const std::size_t size = weights.size() / bias.size();
  float result;
  Machines{weights.subspan(label * size, size), bias.subspan(label, 1)}.score(features, 1, &result);
  return result;
}

Layout read_layout(const Record& record) {
  return {record.text("layout"), record.texts("layout.names"), record.texts("layout.parents"),
          record.texts("layout.pairs"), record.texts("layout.torso")};
}

Descriptor::Descriptor(const Record& record)
    : layout(read_layout(record)),
      body(layout),
      reference{record.floats("bone_lengths", body.size(), 1e3f),
                record.floats("rest_bones", body.width(), 1e3f)},
      min_confidence_(record.number("min_confidence", 0, 1)) {}

const float* Descriptor::score(Curve curve, const Machines& machines, float* scores,
                               Scratch& scratch) const {
  float* features = scratch.take<float>(size());
  describe(curve, features, scratch);
  machines.score(features, 1, scores);
  return features;
}

void Descriptor::score_batch(std::span<const Clip> clips, const Machines& machines, float* scores,
                             std::size_t threads) const {
  in_passes(clips.size(), threads, [&](std::size_t first, std::size_t count) {
    Scratch scratch;
    float* features = scratch.take<float>(count * size());
    const Scratch::Mark start = scratch.mark();
    for (std::size_t i = 0; i < count; ++i) {
      describe(clean(clips[first + i], scratch), features + i * size(), scratch);
      scratch.rewind(start);
    }
    machines.score(features, count, scores + first * machines.bias.size());
  });
}

Curve Descriptor::clean(const Clip& clip, Scratch& scratch) const {
  return anyview::clean(clip, body, {min_confidence_, reference.rest_bones}, scratch);
}

void in_passes(std::size_t clips, std::size_t threads,
               const std::function<void(std::size_t, std::size_t)>& task) {
  constexpr std::size_t kRun = kernels::kClipsPerPass;
  parallel_for((clips + kRun - 1) / kRun, threads,
               [&](std::size_t pass) { task(pass * kRun, std::min(kRun, clips - pass * kRun)); });
}

void describe(const Descriptor& descriptor, std::span<const Clip> clips, float* features,
              std::size_t threads) {
  parallel_for(clips.size(), threads, [&](std::size_t i) {
    Scratch scratch;
    descriptor.describe(descriptor.clean(clips[i], scratch), features + i * descriptor.size(),
                        scratch);
  });
}

}  // namespace anyview
