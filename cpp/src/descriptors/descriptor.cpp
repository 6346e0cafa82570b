#include "descriptors/descriptor.hpp"

#include <algorithm>

#include "kernels/linear.hpp"
#include "skeleton/clean.hpp"
#include "skeleton/intake.hpp"
#include "skeleton/sight.hpp"
#include "support/parallel.hpp"
#include "support/require.hpp"

namespace anyview {
namespace {

/// The first looks at a clip jump about in it, and each would wait for memory by itself.
template <class T>
void prefetch([[maybe_unused]] std::span<const T> values) {
#ifdef __GNUC__
  constexpr std::size_t kLine = 64 / sizeof(T), kMost = 256 * kLine;
  for (std::size_t i = 0; i < std::min(values.size(), kMost); i += kLine)
    __builtin_prefetch(&values[i]);
#endif
}

}  // namespace

Layout read_layout(const Record& record) {
  return {record.text("layout"), record.texts("layout.names"), record.texts("layout.parents"),
          record.texts("layout.pairs"), record.texts("layout.torso")};
}

Descriptor::Descriptor(const Record& record)
    : layout(read_layout(record)),
      body(layout),
      reference{record.floats("bone_lengths", body.size(), 1e3f),
                record.floats("rest_bones", body.width(), 1e3f)},
      flat(record.has("dimensions") && record.integer("dimensions", 2, 3) == 2),
      travels(record.has("travels") && record.integer("travels", 0, 1)),
      min_confidence_(record.number("min_confidence", 0, 1)) {
  if (record.has("hidden_joints")) {
    hidden_ = record.integers("hidden_joints", Record::kAnyCount, 0, int(body.size()) - 1);
    require(hidden_.size() < body.size(), "'hidden_joints' leaves no joint");
  }
  hidden_with_legs_ = hidden_;
  std::ranges::copy(body.below_hips(), std::back_inserter(hidden_with_legs_));
}

void Descriptor::score(Curve curve, const Machines& machines, float* scores, float* features,
                       Scratch& scratch) const {
  describe(curve, features, scratch);
  machines.score(features, 1, scores);
}

bool Descriptor::sees(const Body& person, std::span<const float> frame) const {
  for (int joint = 0; joint < int(body.size()); ++joint) {
    if (is_seen({frame, {}}, 0, person, joint) && !std::ranges::count(hidden_with_legs_, joint)) {
      return true;
    }
  }
  return false;
}

bool Descriptor::shows_legs(const Clip& clip) const { return anyview::shows_legs(clip, body); }

Cleaning Descriptor::cleaning(bool without_legs, AxisClues* clues) const {
  return {min_confidence_, reference.rest_bones, without_legs ? hidden_with_legs_ : hidden_, clues};
}

Clip Descriptor::take(const Clip& clip, Scratch& scratch) const {
  prefetch(clip.times);
  prefetch(clip.joints);
  prefetch(clip.confidence);
  Intake intake(body, flat, travels);
  return intake.take(clip, scratch.take<float>(intake.room_for(clip.times.size())));
}

Curve Descriptor::clean(const Clip& clip, bool without_legs, Scratch& scratch,
                        AxisClues* clues) const {
  return anyview::clean(clip, body, cleaning(without_legs, clues), scratch);
}

void in_passes(std::size_t clips, std::size_t threads,
               const std::function<void(std::size_t, std::size_t)>& task) {
  constexpr std::size_t kRun = kernels::kClipsPerPass;
  parallel_for((clips + kRun - 1) / kRun, threads,
               [&](std::size_t pass) { task(pass * kRun, std::min(kRun, clips - pass * kRun)); });
}

void describe(const Descriptor& descriptor, std::span<const Clip> clips, bool without_legs,
              float* features, std::size_t threads) {
  parallel_for(clips.size(), threads, [&](std::size_t i) {
    Scratch scratch;
    const Clip clip = descriptor.take(clips[i], scratch);
    descriptor.describe(descriptor.clean(clip, without_legs, scratch),
                        features + i * descriptor.size(), scratch);
  });
}

}  // namespace anyview
