#include "recognition/phases.hpp"

#include <algorithm>
#include <numeric>

#include "support/require.hpp"

namespace anyview {
namespace {

constexpr std::size_t kMaxUnits = 8192;

template <class Layer = Machines>
Layer read_layer(const Record& record, const std::string& name, std::size_t count,
                 std::size_t inputs) {
  return {record.floats(name + "_weights", count * inputs, 1e6f),
          record.floats(name + "_bias", count, 1e6f)};
}

}  // namespace

Phases::Phases(const Record& record, const Descriptor& descriptor, std::size_t classes)
    : counts_(record.has("phases") ? record.integers("phases", classes, 1, kOrdered)
                                   : Record::Integers(classes, 1)),
      size_(std::reduce(counts_.begin(), counts_.end())) {
  if (!record.has("phases")) return;
  require(std::ranges::all_of(counts_, [](int count) { return count == 1 || count == kOrdered; }),
          "'phases' must be 1 or 5");
  cycles_ = record.integers("cycles", classes, 1, kMaxCycles);
  one_way_ = record.integers("one_way", classes, 0, 1);
  if (record.has("reaches")) reaches_ = record.floats("reaches", classes, 1e6f);
  const std::size_t units = record.floats("frame_bias").size();
  require(units > 0 && units <= kMaxUnits, "'frame_bias' must have from 1 to 8,192 values");
  const FrameChannels channels(record, descriptor);
  scorer_.emplace(Scorer{channels, read_layer<FrameUnits>(record, "frame", units, channels.size()),
                         read_layer(record, "phase", size_, units)});
}

void Phases::weigh(const Clip& recent, Trail& trail, float* evidence) const {
  if (!scorer_) return void(std::fill_n(evidence, size_, kUsual));
  Scratch scratch;
  scorer_->channels.follow(recent, trail, scratch);
  const std::size_t images = scorer_->channels.images();
  float *channels = scratch.take<float>(images * scorer_->channels.size()), units[kMaxUnits];
  scorer_->channels.write(trail, recent.up, channels, scratch);
  scorer_->units.activate(channels, images, 1, units);
  scorer_->evidence.score(units, 1, evidence);
  // No single frame may outweigh many. NaN, from an absurd one, counts against.
  for (float& value : std::span(evidence, size_)) value = value > -1 ? std::min(value, 1.f) : -1;
}

}  // namespace anyview
