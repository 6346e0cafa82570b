#include "descriptors/descriptor.hpp"

#include "kernels/linear.hpp"
#include "skeleton/clean.hpp"
#include "support/parallel.hpp"

namespace anyview {

void Machines::score(const float* features, std::size_t first, std::size_t count,
                     float* scores) const {
  const std::size_t size = weights.size() / bias.size();
  dispatch([&]<Isa I> {
    kernels::linear_scores<I>(weights.data() + first * size, &bias[first], count, features, size,
                              scores);
  });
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
  machines.score(features, 0, machines.bias.size(), scores);
  return features;
}

Curve Descriptor::clean(const Clip& clip, Scratch& scratch) const {
  return anyview::clean(clip, body, {min_confidence_, reference.rest_bones}, scratch);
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
