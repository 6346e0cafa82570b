#include "streams/follower.hpp"

#include <algorithm>
#include <utility>

namespace anyview {
namespace {

/// What a path pays to leave the idle state, so that one repetition does not pass for two.
constexpr float kEntryCost = 0.08f;
/// Frames against a phase weigh this much more, so that a path cannot hurry through it unseen.
constexpr float kAgainst = 2.5f;
/// The first and the last phase often look like rest, and would take it in. So they last at most
/// this many times as long as the others.
constexpr double kOuterPhase = 1.3;
/// After this share of its length, an action under way is verified again, and one that has
/// stopped growing is over.
constexpr double kHop = 0.15;
/// An action without phases is verified once it has lasted this share of its usual length.
constexpr double kShortest = 0.5;

}  // namespace

void Follower::step(const float* evidence, double before, double now) {
  // The chain has a clock of its own, so that the fastest pace does not depend on the frame rate.
  const double tick = usual_ / (kPaceRange * Phases::kOrdered);
  const int ticks = int(std::clamp((now - before) / tick + 0.5, 1.0, double(Phases::kOrdered)));
  const double seconds = (now - before) / ticks;
  for (int i = 0; i < ticks && seconds > 0; ++i) {
    const double from = before + i * seconds;
    if (from - advanced_ >= 0.6 * tick) advance(from);
    for (int k = 0; k < phases_; ++k) {
      Path& path = paths_[k];
      // Capped, or a long wait in one phase would pay for whatever follows it.
      const float value = evidence[k];
      path.lead = std::min(
          path.lead + value * (value < 0 && ordered() ? kAgainst : 1) * float(seconds / usual_),
          1.f);
      path.evidence += value * seconds;
      if (k > 0 && now - path.left_first > kPaceRange * usual_) path = {};
    }
    if (ordered() && paths_[phases_ - 1].lead > 0) finish(from + seconds);
  }
  if (finishing_) {
    const bool overtaken = best() >= phases_ / 2 && paths_[best()].left_first > finishing_->end;
    const bool stopped = now - finishing_->end > 2 * kHop * (finishing_->end - finishing_->start);
    if (overtaken || stopped) finished_ = std::exchange(finishing_, std::nullopt);
  }
  if (now - cycles_end_ > 3 * (cycles_end_ - cycles_start_)) cycles_done_ = 0;
}

void Follower::advance(double now) {
  advanced_ = now;
  const float gain = ordered() ? std::max(paths_[phases_ - 1].lead, 0.f) : 0;
  for (int k = phases_ - 1; k >= 0; --k) {
    Path earlier = k > 0 ? paths_[k - 1] : Path{gain - (ordered() ? kEntryCost : 0), now};
    if (k == 1) earlier.left_first = now;
    earlier.entered = now;
    if (earlier.lead > paths_[k].lead) paths_[k] = earlier;
    paths_[k].lead -= gain;
  }
}

void Follower::finish(double now) {
  const int phase = phases_ - 1;
  Path& path = paths_[phase];
  if (now - path.entered > kOuterPhase * phase_seconds(phase)) {
    path.lead = 0;
    return;
  }
  if (finishing_ && path.left_first > finishing_->end) finished_ = finishing_;
  finishing_ = proposal_of(phase, now, true);
}

int Follower::best() const {
  return int(std::ranges::max_element(paths_, {}, &Path::lead) - paths_.begin());
}

double Follower::phase_seconds(int phase) const {
  return (paths_[phase].entered - paths_[phase].left_first) / (phase - 1);
}

Proposal Follower::proposal_of(int phase, double now, bool complete) const {
  const Path& path = paths_[phase];
  const double earliest =
      ordered() ? path.left_first - kOuterPhase * phase_seconds(phase) : now - usual_;
  return {std::max(path.start, earliest), now, complete, path.mean_evidence(now)};
}

std::optional<Proposal> Follower::propose(double now, bool last) {
  if (last && !finished_) finished_ = std::exchange(finishing_, std::nullopt);
  if (finished_) return with_earlier_cycles(*std::exchange(finished_, std::nullopt));
  const int phase = best();
  const Path& path = paths_[phase];
  const bool far_enough = ordered() ? phase >= phases_ / 2 : now - path.start >= kShortest * usual_;
  if (!(path.lead > 0) || !far_enough) return {};
  const Proposal proposal = proposal_of(phase, now, last);
  if (now - proposed_ <= (last ? 0 : kHop * (now - proposal.start))) return {};
  proposed_ = now;
  return with_earlier_cycles(proposal);
}

Proposal Follower::with_earlier_cycles(Proposal cycle) {
  if (cycles_ == 1) return cycle;
  const double pause = cycle.start - cycles_end_;
  // A cycle that was closed too soon comes again, and counts once.
  const bool again = (cycle.start + cycle.end) / 2 < cycles_end_;
  const bool begins =
      !again && (cycles_done_ == 0 || pause * cycles_done_ > cycles_end_ - cycles_start_);
  if (!begins) cycle.start = cycles_start_;
  if (!cycle.complete) return cycle;
  cycles_done_ = ((begins ? 0 : cycles_done_) + !again) % cycles_;
  cycles_start_ = cycle.start, cycles_end_ = cycle.end;
  cycle.complete = cycles_done_ == 0;
  return cycle;
}

bool Follower::follows(double time) const {
  const Path& path = paths_[best()];
  return finished_ || cycles_done_ > 0 || (finishing_ && finishing_->start < time) ||
         (path.lead > 0 && path.start < time);
}

float Follower::progress(double now) const {
  const int phase = best();
  const Path& path = paths_[phase];
  if (!ordered()) return float(std::min((now - path.start) / usual_, 1.0));
  const double within =
      phase < phases_ / 2 ? 0 : phase + std::min((now - path.entered) / phase_seconds(phase), 1.0);
  // The path of the cycle just counted may still be the best.
  return float((cycles_done_ + (path.left_first > cycles_end_) * within / phases_) / cycles_);
}

}  // namespace anyview
