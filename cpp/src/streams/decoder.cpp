#include "streams/decoder.hpp"

#include <algorithm>
#include <cmath>

namespace anyview {
namespace {

/// Bounds the time of a push. The proposals that must wait are heard at the next.
constexpr int kVerificationsPerPush = 3;
constexpr double kMaxFrames = 1024;

// A stream hears many proposals for each action, so it asks more of each than `recognize` does of a
// clip. These are added to the threshold's log-odds.
constexpr float kWhenComplete = 0.7f, kWhenSteady = 1.6f, kWhenEarly = 3, kWithinASet = -1.5f;
/// For each unit by which the frames' evidence falls short of the usual, or of a rival's.
constexpr float kPerEvidence = 8;
/// For each halving of the seconds below kLongEnough: brief stretches match by luck more often.
constexpr float kPerHalving = 1.1f, kLongEnough = 1.5f;

double length(const Segment& segment) { return segment.end - segment.start; }

std::vector<Follower> followers_of(const Head& head) {
  std::vector<Follower> followers;
  for (std::size_t label = 0; label < head.labels.size(); ++label) {
    const auto range =
        label == head.background ? head.durations : head.class_durations.subspan(2 * label, 2);
    followers.emplace_back(head.phases.count(label), head.phases.cycles(label),
                           std::clamp((range[0] + range[1]) / 2.0, 0.3, 600.0));
  }
  return followers;
}

History history_for(const std::vector<Follower>& followers, std::size_t joints) {
  const auto [quickest, slowest] = std::ranges::minmax(followers, {}, &Follower::usual_seconds);
  const double seconds = (Follower::kPaceRange + 1) * slowest.usual_seconds();
  const double fine = std::min(quickest.usual_seconds() / 72, 1.0 / 32);
  return {joints, seconds, std::max(fine, seconds / kMaxFrames)};
}

float log_odds(float probability) { return std::log(probability) - std::log1p(-probability); }

}  // namespace

Decoder::Decoder(const Heads& heads, float threshold)
    : heads_(heads),
      head_(heads.list[0]),
      threshold_(threshold),
      followers_(followers_of(head_)),
      history_(history_for(followers_, head_.descriptor->frame_joints())),
      // A flush hears three proposals a class, and each may end, start and end an action.
      actions_(9 * (followers_.size() + kVerificationsPerPush + 1)),
      trail_(head_.phases.new_trail()),
      evidence_(head_.phases.size()) {}

bool Decoder::has_enough() const {
  return !history_.empty() && history_.duration() * Follower::kPaceRange >= head_.durations[0];
}

void Decoder::add(const Clip& frame) {
  const double now = frame.times[0], before = history_.empty() ? now : history_.newest();
  if (!history_.add(frame)) return;
  const Clip recent = history_.last(FrameChannels::kFrames);
  heads_.suiting(recent).phases.weigh(recent, trail_, evidence_.data());
  const float* evidence = evidence_.data();
  for (std::size_t label = 0; label < followers_.size(); ++label) {
    if (label != head_.background) followers_[label].step(evidence, before, now);
    evidence += head_.phases.count(label);
  }
  verified_ = 0;
  const auto hear = [&](std::size_t label) {
    if (const auto proposal = followers_[label].propose(now)) consider(label, *proposal, now);
  };
  if (actions_.current()) hear(label_of(*actions_.current()));
  for (std::size_t i = 0; i < followers_.size() && verified_ < kVerificationsPerPush; ++i) {
    hear(turn_);
    turn_ = (turn_ + 1) % followers_.size();
  }
  follow_current(now);
}

void Decoder::consider(std::size_t label, const Proposal& proposal, double now) {
  const bool ordered = followers_[label].ordered();
  const Clip clip = history_.between(proposal.start, proposal.end);
  if (clip.times.size() < 2) return;
  Segment segment{clip.times.front(), clip.times.back(), head_.labels[label],
                  heads_.first_label + label, 0};
  const bool continues = actions_.continues(segment, ordered);
  if (!continues && (!actions_.is_new(segment) || is_aftermath(segment))) return;
  if (!continues && proposal.evidence < Phases::kFaint) return;

  Scratch scratch;
  const Head& head = heads_.suiting(clip);
  const StreamClues clues{trail_.clues ? &*trail_.clues : nullptr};
  const Verdict verdict = head.judge(head.descriptor->clean(clip, scratch, clues), scratch);
  ++verified_;
  segment.score = verdict.label == label ? verdict.score : 0;
  if (continues) {
    if (ordered || (segment.score > 0 && segment.score >= threshold_)) actions_.extend(segment);
  } else {
    const float asked = log_odds(threshold_) + doubt(segment, proposal, now);
    if (!(log_odds(segment.score) > asked)) return;
    actions_.start(segment, now);
    progress_ = 0;
  }
  if (ordered && proposal.complete) actions_.end(now);
}

bool Decoder::is_aftermath(const Segment& segment) const {
  const Segment* before = actions_.latest();
  if (!before || before->index != segment.index || !head_.phases.one_way(label_of(segment)))
    return false;
  const double usual = followers_[label_of(segment)].usual_seconds();
  return segment.start - before->end < std::max({usual, length(segment), length(*before)}) / 2;
}

float Decoder::doubt(const Segment& segment, const Proposal& proposal, double now) const {
  float bar = Phases::kUsual;
  for (const Follower& rival : followers_) {
    if (&rival == &followers_[label_of(segment)]) continue;
    bar = std::max(bar, rival.claim(segment.start, now));
  }
  const Segment* before = actions_.latest();
  // A stretch under half as long as the repetition before it is rather that one's tail.
  const bool in_set = before && before->index == segment.index &&
                      std::max(segment.start - before->end, length(*before) / 2) < length(segment);
  const float stage = !followers_[label_of(segment)].ordered() ? kWhenSteady
                      : proposal.complete ? kWhenComplete + in_set * kWithinASet
                                          : kWhenEarly;
  const float brevity = std::log2(kLongEnough / std::min(float(length(segment)), 2.f));
  const float shortfall = std::max(bar - proposal.evidence, Phases::kUsual - Phases::kFull);
  const float doubt = stage + kPerEvidence * shortfall + kPerHalving * brevity;
  // Only the repetition before it can vouch for an action that scores below the threshold.
  return in_set ? doubt : std::max(doubt, 0.f);
}

void Decoder::follow_current(double now) {
  const Segment* current = actions_.current();
  if (!current) return;
  const Follower& follower = followers_[label_of(*current)];
  const bool goes_on = follower.ordered() ? follower.follows((current->start + current->end) / 2)
                                          : now - current->end < follower.usual_seconds() / 2;
  if (!goes_on) return actions_.end(now);
  progress_ = std::max(progress_, follower.progress(now));
}

void Decoder::flush(double now) {
  for (std::size_t label = 0; label < followers_.size() && !history_.empty(); ++label) {
    while (const auto proposal = followers_[label].propose(history_.newest(), true)) {
      consider(label, *proposal, now);
    }
  }
  actions_.end(now);
  actions_.forget();
  for (Follower& follower : followers_) follower.restart();
  history_.clear();
  trail_.clues.reset(), turn_ = 0;
}

}  // namespace anyview
