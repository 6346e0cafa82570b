#include "descriptors/descriptor.hpp"

#include <algorithm>

#include "kernels/linear.hpp"
#include "skeleton/clean.hpp"
#include "skeleton/pair.hpp"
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
    : body(read_layout(record)),
      reference{record.floats("bone_lengths", body.size(), 1e3f),
                record.floats("rest_bones", body.width(), 1e3f)},
      bodies_(bodies_in_frame(body, record.integer("people", 1, 2))),
      habits_{record.integer("dimensions", 2, 3) == 2, record.flag("needs_up"),
              record.flag("drops_rise"), record.flag("grounds"), record.flag("keeps_hidden_limbs")},
      min_confidence_(record.number("min_confidence", 0, 1)),
      reach_(people() == 2 ? record.number("reach", 0, 1e6f) : 0),
      hidden_(record.integers("hidden_joints", Record::kAnyCount, 0, int(body.size()) - 1)) {
  require(hidden_.size() < body.size(), "'hidden_joints' leaves no joint");
}

void Descriptor::score(const Movement& movement, const Machines& machines, float* scores,
                       float* features, Scratch& scratch) const {
  describe(movement, features, scratch);
  machines.score(features, 1, scores);
}

bool Descriptor::sees_people(std::span<const float> frame) const {
  const auto sees = [&](const Body& person) {
    for (int joint = 0; joint < int(body.size()); ++joint) {
      if (is_seen({frame, {}}, 0, person, joint) &&
          (body.carries_hands() || !std::ranges::count(hidden_, joint)))
        return true;
    }
    return false;
  };
  return std::ranges::all_of(bodies_, sees) &&
         !(people() == 2 &&
           torsos_apart(frame.data(), bodies_[0], frame.data(), bodies_[1]) > reach_);
}

bool Descriptor::shows(const Clip& clip, std::span<const int> part) const {
  return std::ranges::all_of(bodies_,
                             [&](const Body& it) { return anyview::shows(clip, it, part); });
}

Clip Descriptor::take(const Clip& clip, Scratch& scratch) const {
  prefetch(clip.times);
  prefetch(clip.joints);
  prefetch(clip.confidence);
  Intake once = intake();
  return once.take(clip, scratch.take<float>(once.room_for(clip.times.size())));
}

Movement Descriptor::clean(const Clip& clip, Scratch& scratch, StreamClues stream) const {
  const Cleaning cleaning{.min_confidence = min_confidence_,
                          .rest_bones = reference.rest_bones,
                          .hidden = hidden_,
                          .keeps_hidden_limbs = habits_.keeps_hidden_limbs,
                          .stream = stream,
                          .weighs_hands = people() == 1};
  return {people() == 1 ? anyview::clean(clip, body, cleaning, scratch)
                        : clean_pair(clip, bodies_[0], bodies_[1], cleaning, scratch),
          clip.up};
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
    const Clip clip = descriptor.take(clips[i], scratch);
    descriptor.describe(descriptor.clean(clip, scratch), features + i * descriptor.size(), scratch);
  });
}

}  // namespace anyview
