#include "anyview/count.hpp"
#include "repetition/feed.hpp"
#include "repetition/finder.hpp"
#include "repetition/timekeeper.hpp"
#include "skeleton/validate.hpp"
#include "support/interrupt.hpp"
#include "support/require.hpp"

namespace anyview {
namespace {

/// Turns a whole set's distances into extents, and drops what the set as a whole shows to be short.
void measure(Set& set) {
  for (std::size_t before = 0; before != set.size();) {
    before = set.size();
    std::vector<float> distances;
    for (const Repetition& each : set) distances.push_back(each.extent);
    const float usual = repetition::median(distances);
    for (Repetition& each : set) each.extent /= usual;
    std::erase_if(set, [](const Repetition& it) { return it.extent < repetition::kLeastExtent; });
  }
  for (std::size_t i = 0; i < set.size(); ++i) set[i].number = i + 1;
}

}  // namespace

struct Counter::State {
  State(const Layout& layout, Up vertical) : body(layout), up(vertical) {}

  const Body body;
  const Up up;
  repetition::Feed feed{body};
  repetition::Finder finder{body.size(), up};
  Timekeeper time;
};

Counter::Counter(const Layout& layout, Up up) : state_(std::make_unique<State>(layout, up)) {}
Counter::Counter(Counter&&) noexcept = default;
Counter& Counter::operator=(Counter&&) noexcept = default;
Counter::~Counter() = default;

Tally Counter::push(std::span<const float> joints, double seconds,
                    std::span<const float> confidence) {
  State& state = *state_;
  state.time.check(seconds);
  const auto frame = state.feed.admit({joints, {&seconds, 1}, confidence, state.up});
  const bool is_news = state.time.advance(seconds, frame.has_value());
  state.finder.add(is_news && frame ? state.feed.clean(*frame) : nullptr, seconds);
  return {state.finder.count(), state.finder.confirmed()};
}

Tally Counter::finish() {
  state_->finder.finish();
  state_->feed.restart();
  state_->time.restart();
  return {0, state_->finder.confirmed()};
}

void expect_seconds(Counter& counter) { counter.state_->time.expect_seconds(); }

std::vector<Set> count(const Layout& layout, const Clip& recording) {
  Counter counter(layout, recording.up);
  Counter::State& state = *counter.state_;
  const std::size_t frames = recording.times.size(), joints = layout.names.size();
  state.feed.settle(recording);
  require(frames > 0, "the clip has no frames");
  require(recording.confidence.empty() || recording.confidence.size() == frames * joints,
          "confidence needs one value for each joint of each frame");
  validate_times(recording.times);
  if (!recording.sparse) Steps(recording.times).require_seconds();
  expect_seconds(counter);  // They were judged as a whole.

  std::vector<Set> sets;
  const auto collect = [&](Tally tally) {
    for (std::size_t i = 0; i < tally.repetitions.size(); ++i) {
      if (tally.repetitions[i].number == 1) sets.emplace_back();
      sets.back().push_back(tally.repetitions[i]);
      sets.back().back().extent = state.finder.distances()[i];
    }
  };
  for (std::size_t k = 0; k < frames; ++k) {
    check_interrupt();
    const auto part = [&](std::span<const float> all) {
      return all.subspan(k * (all.size() / frames), all.size() / frames);
    };
    collect(counter.push(part(recording.joints), recording.times[k], part(recording.confidence)));
  }
  collect(counter.finish());
  for (Set& set : sets) measure(set);
  return sets;
}

}  // namespace anyview
