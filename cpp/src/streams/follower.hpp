#pragma once

#include <array>
#include <limits>
#include <optional>

#include "recognition/phases.hpp"

namespace anyview {

/// A stretch of a stream that may be an action, for the clip's score to verify.
struct Proposal {
  double start, end;
  /// Whether the last phase is over. If not, the action may go on.
  bool complete;
  /// How much its frames looked like their phases, on average.
  float evidence;
};

/// Follows one action through its phases, at any pace, by Viterbi's algorithm over a chain of them
/// and one idle state. Each state keeps the best path that ends in it.
class Follower {
 public:
  /// How many times faster or slower than usual an action may be.
  static constexpr double kPaceRange = 4;

  /// The action passes through its phases `cycles` times.
  Follower(int phases, int cycles, double usual_seconds)
      : phases_(phases), cycles_(cycles), usual_(usual_seconds / cycles) {}

  bool ordered() const { return phases_ > 1; }
  double usual_seconds() const { return usual_ * cycles_; }

  /// Takes the evidence for each phase in the frame at `now`; the frame before was at `before`.
  void step(const float* evidence, double before, double now);

  /// What is due to be verified, if anything. `last` asks for it whether due or not.
  std::optional<Proposal> propose(double now, bool last = false);

  /// Whether a path that began before `time` is still going on, or has yet to be proposed.
  bool follows(double time) const;
  /// From 0 to 1 along the best path.
  float progress(double now) const;

  void restart() { *this = {phases_, cycles_, usual_seconds()}; }

 private:
  static constexpr double kNever = -std::numeric_limits<double>::infinity();

  struct Path {
    /// Its score less the idle state's, in usual durations of full evidence.
    float lead = -std::numeric_limits<float>::infinity();
    /// When it left the idle state, left the first phase, and entered its present one.
    double start = kNever, left_first = kNever, entered = kNever;
    /// The sum over its seconds.
    double evidence = 0;

    float mean_evidence(double now) const { return float(evidence / (now - start)); }
  };

  /// Lets each path move on by one phase.
  void advance(double now);
  /// Notes that the path in the last phase beats the idle state up to `now`.
  void finish(double now);
  int best() const;
  /// How long the path in `phase`, the third or later, took for each phase after its first.
  double phase_seconds(int phase) const;
  Proposal proposal_of(int phase, double now, bool complete) const;

  /// Joins a proposal for one cycle to the cycles before it.
  Proposal with_earlier_cycles(Proposal cycle);

  int phases_, cycles_;
  /// The seconds of one cycle.
  double usual_;
  std::array<Path, Phases::kOrdered> paths_ = {};
  double advanced_ = kNever, proposed_ = kNever;
  /// A path through all phases that may still grow, and one that waits to be proposed.
  std::optional<Proposal> finishing_, finished_;
  /// The cycles that the action under way has been through, and the time that they span.
  int cycles_done_ = 0;
  double cycles_start_ = kNever, cycles_end_ = kNever;
};

}  // namespace anyview
