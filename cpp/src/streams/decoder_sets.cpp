// What the decoder makes of sets of repetitions.

#include <algorithm>
#include <cmath>

#include "streams/decoder.hpp"

namespace anyview {
namespace {

/// What it adds to the log-odds of a set's mean score that the movement was repeated.
constexpr float kForASet = 1.7f;

}  // namespace

void Decoder::count(double now) {
  const std::span confirmed = finder_.confirmed();
  for (const Repetition& each : confirmed) {
    if (each.number == 1 || head_.of_gestures) catch_up(now), naming_.clear();
    // Without phases, one segment would go on for as long as its set does.
    if (!head_.phases.are_known()) actions_.cut_short(each, now);
    naming_.add(each);
    const bool is_recent =
        &each - confirmed.data() + kVerificationsPerPush >= std::ssize(confirmed);
    if (const Segment* found = actions_.covering(each.start, each.end)) {
      naming_.vote(label_of(*found), *found);
    } else if (is_recent && each.start >= history_.oldest()) {
      const auto busy = [&](double time) {
        return history_.convert(time, Clock::real, Clock::busy);
      };
      const Segment judged =
          judge(history_.between(busy(each.start), busy(each.end), Clock::busy), Clock::busy)
              .segment;
      naming_.vote(label_of(judged), judged);
    }
  }
  catch_up(now);
}

std::optional<Verdict> Decoder::set_name() const {
  const auto [label, mean] = naming_.name();
  const float score = probability(log_odds(mean) + kForASet * !head_.of_gestures, kNoRival);
  const bool is_named =
      mean > 0 && score >= threshold_ && label != head_.background && !head_.phases.lasts(label);
  return is_named ? std::optional(Verdict{label, score}) : std::nullopt;
}

std::ptrdiff_t Decoder::owed(std::size_t label, int cycles) const {
  return std::ptrdiff_t(naming_.size() / cycles) -
         actions_.count(heads_.first_label + label, naming_.start());
}

float Decoder::doubt_in_set(const Segment& segment) const {
  const std::size_t label = label_of(segment);
  const bool is_past = (segment.start + segment.end) / 2 < naming_.end();
  const auto name = is_past || finder_.is_under_way() ? set_name() : std::nullopt;
  if (!name) return 0;
  // A repetition gives one segment at most. That of the one under way comes before its end.
  if (label == name->label) return owed(label, 1) + !is_past > 0 ? 0 : INFINITY;
  const bool goes_on = actions_.latest() && label_of(*actions_.latest()) == name->label;
  return goes_on && !head_.phases.one_way(label) ? kForASet : 0;
}

void Decoder::catch_up(double now) {
  const auto name = actions_.current() || !naming_.has_waiting() ? std::nullopt : set_name();
  if (!name) return;
  const auto [label, score] = *name;
  while (auto segment = naming_.take(head_.phases.cycles(label))) {
    segment->label = head_.labels[label], segment->index = heads_.first_label + label;
    segment->score = score;
    const Segment* found = actions_.covering(segment->start, segment->end);
    const float extent = segment->extent.value_or(1);
    if (owed(label, head_.phases.cycles(label)) > 0 && !found &&
        std::min(extent, 1 / extent) >= repetition::kLeastExtent)
      actions_.report(*segment, now);
  }
}

}  // namespace anyview
