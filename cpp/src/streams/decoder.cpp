#include "streams/decoder.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "skeleton/repetitions.hpp"

namespace anyview {
namespace {

constexpr double kMaxFrames = 1024;

/// Seconds: of frames that are kept at least, and between two frames at most.
constexpr double kMemory = 32, kWidestStep = 0.2;
/// A movement shows only once it has begun, so its stretch starts this share earlier.
constexpr double kLeadIn = 0.04;
/// Seconds. An action that lasts is judged by no more than its latest moment.
constexpr double kMoment = 2;
/// A pose that is held stops the busy clock between the first and the second of these seconds.
constexpr double kHeld = 0.5, kLongestHold = 20;
/// A proposal with less evidence is not worth the time of verifying it.
constexpr float kFaint = 0.1f;

double length(const Segment& segment) { return segment.end - segment.start; }

std::vector<Follower> followers_of(const Head& head) {
  std::vector<Follower> followers;
  for (std::size_t label = 0; label < head.labels.size(); ++label) {
    const auto range =
        label == head.background ? head.durations : head.class_durations.subspan(2 * label, 2);
    const double longest = head.phases.lasts(label) ? kMoment : 600;
    followers.emplace_back(head.phases.count(label), head.phases.cycles(label),
                           std::clamp((range[0] + range[1]) / 2.0, 0.3, longest));
  }
  return followers;
}

History history_for(const std::vector<Follower>& followers, std::size_t joints) {
  const auto [quickest, slowest] = std::ranges::minmax(followers, {}, &Follower::usual_seconds);
  const double seconds = std::max((Follower::kPaceRange + 1) * slowest.usual_seconds(), kMemory);
  const double fine = std::min(quickest.usual_seconds() / 72, 1.0 / 32);
  return {joints, seconds, std::max(fine, seconds / kMaxFrames)};
}

}  // namespace

Decoder::Decoder(const Heads& heads, float threshold, Up up)
    : heads_(heads),
      head_(heads.list[0]),
      threshold_(threshold),
      doubts_(head_.record),
      followers_(followers_of(head_)),
      history_(history_for(followers_, head_.descriptor->frame_joints())),
      // A flush hears three proposals a class, and each may end, start and end an action.
      actions_(9 * (followers_.size() + 4 * kVerificationsPerPush) + 4 * Naming::kWaiting),
      trail_(head_.phases.new_trail()),
      feed_(head_.descriptor->body),
      finder_(head_.descriptor->body.size(), up),
      naming_(followers_.size()),
      evidence_(head_.phases.size()),
      made_up_(3 * head_.descriptor->frame_joints()) {}

bool Decoder::has_enough() const {
  return !history_.empty() &&
         (history_.newest() - history_.oldest()) * Follower::kPaceRange >= head_.durations[0];
}

void Decoder::add(const Clip& frame) {
  const double now = frame.times[0];
  if (!history_.takes(now)) return;
  // Between the frames of a slow camera, the body goes straight from one to the next.
  const double gap = history_.empty() ? 0 : now - history_.newest();
  for (int left = int(gap / std::max(kWidestStep, 2 * history_.spacing())); left > 0; --left) {
    const auto towards = [=](auto from, auto to) { return from + (to - from) / float(left + 1); };
    std::ranges::transform(history_.last(1).joints, frame.joints, made_up_.begin(), towards);
    const double seconds = towards(history_.newest(), now);
    step({made_up_, {&seconds, 1}, frame.confidence, frame.up}, now);
  }
  step(frame, now);
}

void Decoder::step(const Clip& frame, double now) {
  const double seconds = frame.times[0];
  if (head_.descriptor->people() == 1) finder_.add(feed_.clean(frame), seconds);
  const auto newest = [&](Clock clock) {
    return history_.empty() ? seconds : history_.newest(clock);
  };
  const double before[] = {newest(Clock::real), newest(Clock::busy)};
  const bool is_paused = is_held(seconds);
  history_.add(frame, is_paused);
  // No more time will pass for what the body has just done.
  if (is_paused > std::exchange(was_held_, is_paused)) settle(Clock::busy, now);

  const Clip recent = history_.last(FrameChannels::kFrames);
  heads_.suiting(recent).phases.weigh(recent, trail_, evidence_.data());
  const float* evidence = evidence_.data();
  for (std::size_t label = 0; label < followers_.size(); ++label) {
    const Clock clock = clock_of(followers_[label]);
    if (label != head_.background)
      followers_[label].step(evidence, before[int(clock)], newest(clock));
    evidence += head_.phases.count(label);
  }
  verified_ = 0;
  const auto hear = [&](std::size_t label) {
    const auto proposal = followers_[label].propose(newest(clock_of(followers_[label])));
    if (proposal) consider(label, *proposal, now);
  };
  if (actions_.current()) hear(label_of(*actions_.current()));
  for (std::size_t i = 0; i < followers_.size() && verified_ < kVerificationsPerPush; ++i) {
    hear(turn_);
    turn_ = (turn_ + 1) % followers_.size();
  }
  follow_current(now);
  count(now);
}

bool Decoder::is_held(double seconds) const {
  const double still = seconds - finder_.last_moved().value_or(seconds);
  return still > kHeld && still < kLongestHold;
}

Segment Decoder::segment_of(const Clip& frames, Clock clock, std::size_t label) const {
  const auto real = [&](double time) { return history_.convert(time, clock, Clock::real); };
  // A hold that begins this soon is the rest before the action.
  const double soon =
      history_.convert(std::min(frames.times.front() + kHeld, frames.times.back()), clock, clock);
  const double start = real(soon) - (soon - frames.times.front());
  return {history_.convert(start, Clock::real, Clock::real), real(frames.times.back()),
          head_.labels[label], heads_.first_label + label, 0};
}

auto Decoder::judge(const Clip& frames, Clock clock) -> Judged {
  ++verified_;
  Scratch scratch;
  const Head& head = heads_.suiting(frames);
  const Movement movement =
      head.descriptor->clean(frames, scratch, {trail_.clues ? &*trail_.clues : nullptr});
  const auto [label, score] = head.judge(movement, scratch);
  if (clock == Clock::real) return {label, score};
  const auto [turn, reach, rest] = excursion_of(movement.curve, scratch);
  return {label, score, history_.convert(turn, clock, Clock::real),
          head.phases.extent_of(label, reach), rest};
}

void Decoder::consider(std::size_t label, Proposal proposal, double now) {
  const bool ordered = followers_[label].ordered();
  const Clock clock = clock_of(followers_[label]);
  const double lead_in = ordered * kLeadIn * (proposal.end - proposal.start);
  const Clip clip = history_.between(proposal.start - lead_in, proposal.end, clock);
  if (clip.times.size() < 2) return;
  Segment segment = segment_of(clip, clock, label);
  const bool continues = actions_.continues(segment, ordered);
  if (!continues && (proposal.evidence < kFaint || !has_room_for(segment))) return;

  const Judged judged = judge(clip, clock);
  if (judged.label == label) {
    segment.score = judged.score, segment.turn = judged.turn, segment.extent = judged.extent;
  }
  // A repetition is not over before the body has come back. A one-way action counts for as far as
  // the body stays away.
  const bool one_way = head_.phases.one_way(label);
  proposal.complete &= one_way || judged.rest <= Phases::kFar;
  // A sweep of the hand has no order of poses, and is over too soon to wait for more of it.
  proposal.complete |= !ordered && head_.of_gestures;
  // Where a one-way action ends, the body may pass for all its phases. Unless the action has just
  // been reported, the way there is yet to be judged.
  const double usual = followers_[label].usual_seconds();
  if (one_way && segment.score < threshold_ && proposal.evidence >= Phases::kUsual &&
      proposal.start > proposal.end - usual && !continues &&
      !actions_.count(segment.index, segment.end - Follower::kPaceRange * usual)) {
    proposal.start = proposal.end - usual;
    return consider(label, proposal, now);
  }
  if (continues) {
    if (ordered || (segment.score > 0 && segment.score >= threshold_)) actions_.extend(segment);
  } else {
    const float extent = segment.extent.value_or(1) * (one_way && segment.extent ? judged.rest : 1);
    if (extent < repetition::kLeastExtent) return;
    // A set speaks against other actions once it has given one itself. A fall may come in any set.
    const Segment* latest = actions_.latest();
    const bool is_rival = !one_way && latest && label_of(*latest) != label &&
                          set_around(segment) == label_of(*latest);
    const float doubt = head_.phases.are_known() ? doubts_.about(proposal, extent, is_rival) : 0;
    if (!(log_odds(segment.score) > log_odds(threshold_) + doubt)) return;
    actions_.start(segment, now);
    progress_ = 0;
  }
  if (ordered && proposal.complete) actions_.end(now);
}

bool Decoder::has_room_for(const Segment& segment) const {
  return actions_.is_new(segment) && !is_aftermath(segment) && !is_surplus(segment);
}

bool Decoder::is_aftermath(const Segment& segment) const {
  const Segment* before = actions_.latest();
  if (!before || before->index != segment.index || !head_.phases.one_way(label_of(segment)))
    return false;
  const double usual = followers_[label_of(segment)].usual_seconds();
  return segment.start - before->end < std::max({usual, length(segment), length(*before)}) / 2;
}

void Decoder::follow_current(double now) {
  const Segment* current = actions_.current();
  if (!current) return;
  const Follower& follower = followers_[label_of(*current)];
  const bool goes_on =
      follower.ordered()
          ? follower.follows(
                (time_for(follower, current->start) + time_for(follower, current->end)) / 2)
          : history_.newest() - current->end < follower.usual_seconds() / 2;
  if (!goes_on) return actions_.end(now);
  progress_ = std::max(progress_, follower.progress(history_.newest(clock_of(follower))));
}

void Decoder::settle(Clock clock, double now) {
  for (std::size_t label = 0; label < followers_.size() && !history_.empty(); ++label) {
    if (clock_of(followers_[label]) != clock) continue;
    while (const auto proposal = followers_[label].propose(history_.newest(clock), true)) {
      consider(label, *proposal, now);
    }
  }
}

void Decoder::flush(double now) {
  settle(Clock::busy, now), settle(Clock::real, now);
  finder_.finish();
  count(now);
  actions_.end(now);
  catch_up(now);
  actions_.forget(), naming_.clear(), feed_.restart();
  for (Follower& follower : followers_) follower.restart();
  history_.clear();
  trail_.clues.reset(), turn_ = 0;
}

}  // namespace anyview
