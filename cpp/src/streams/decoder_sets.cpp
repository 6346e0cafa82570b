// What the decoder makes of sets of repetitions.

#include <algorithm>

#include "streams/decoder.hpp"

namespace anyview {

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
      naming_.vote(label_of(*found), found->score, found->extent);
    } else if (is_recent && each.start >= history_.oldest()) {
      const auto busy = [&](double time) {
        return history_.convert(time, Clock::real, Clock::busy);
      };
      const Judged judged =
          judge(history_.between(busy(each.start), busy(each.end), Clock::busy), Clock::busy);
      naming_.vote(judged.label, judged.score, judged.extent);
    }
  }
  catch_up(now);
}

std::optional<Verdict> Decoder::set_name() const {
  const auto [label, mean] = naming_.name();
  const float bonus = head_.of_gestures ? 0 : doubts_.for_a_set(naming_.extent().value_or(1));
  const float score = probability(log_odds(mean) + bonus, kNoRival);
  const bool is_named =
      mean > 0 && score >= threshold_ && label != head_.background && !head_.phases.lasts(label);
  return is_named ? std::optional(Verdict{label, score}) : std::nullopt;
}

std::ptrdiff_t Decoder::owed(std::size_t label, int cycles) const {
  return std::ptrdiff_t(naming_.size() / cycles) -
         actions_.count(heads_.first_label + label, naming_.start());
}

std::optional<std::size_t> Decoder::set_around(const Segment& segment) const {
  const auto name = naming_.covers(segment) || finder_.is_under_way() ? set_name() : std::nullopt;
  return name ? std::optional(name->label) : std::nullopt;
}

bool Decoder::is_surplus(const Segment& segment) const {
  // The segment of the repetition under way comes before its end.
  const std::size_t label = label_of(segment);
  return set_around(segment) == label && owed(label, 1) + !naming_.covers(segment) <= 0;
}

void Decoder::catch_up(double now) {
  const auto name = actions_.current() || !naming_.has_waiting() ? std::nullopt : set_name();
  if (!name) return;
  const auto [label, score] = *name;
  while (auto segment = naming_.take(head_.phases.cycles(label))) {
    segment->label = head_.labels[label], segment->index = heads_.first_label + label;
    segment->score = score;
    // What goes twice as far as the training clips is another movement.
    const float extent = segment->extent.value_or(1);
    if (owed(label, head_.phases.cycles(label)) > 0 &&
        !actions_.covering(segment->start, segment->end) &&
        std::min(extent, 1 / extent) >= repetition::kLeastExtent)
      actions_.report(*segment, now);
  }
}

}  // namespace anyview
