#pragma once

#include <vector>

#include "recognition/model_data.hpp"
#include "repetition/feed.hpp"
#include "repetition/finder.hpp"
#include "streams/actions.hpp"
#include "streams/doubts.hpp"
#include "streams/follower.hpp"
#include "streams/history.hpp"
#include "streams/naming.hpp"

namespace anyview {

/// Finds actions in valid frames of one person. Phases propose single actions as they happen, and
/// the clip's score verifies them. Where the movement repeats, its set supplies those they missed.
class Decoder {
 public:
  Decoder(const Heads& heads, float threshold, Up up);

  void add(const Clip& frame);
  /// Decides on what is under way, and forgets the person.
  void flush(double now);

  const History& history() const { return history_; }
  /// Whether the frames so far could hold the quickest action.
  bool has_enough() const;
  Actions& actions() { return actions_; }
  const Actions& actions() const { return actions_; }
  float progress() const { return progress_; }

 private:
  /// Bounds the time of a push. The proposals that must wait are heard at the next.
  static constexpr int kVerificationsPerPush = 3;

  std::size_t label_of(const Segment& segment) const { return segment.index - heads_.first_label; }
  Clock clock_of(const Follower& it) const { return it.ordered() ? Clock::busy : Clock::real; }
  /// A time in the stream, on the follower's clock.
  double time_for(const Follower& follower, double time) const {
    return history_.convert(time, Clock::real, clock_of(follower));
  }

  void step(const Clip& frame, double now);
  bool is_held(double seconds) const;
  Segment segment_of(const Clip& frames, Clock clock, std::size_t label) const;
  struct Judged {
    std::size_t label;
    float score;
    /// As a segment has them.
    std::optional<double> turn = {};
    std::optional<float> extent = {};
    /// The share of its way at which it ends.
    float rest = 0;
  };
  /// The best label for the frames of a stretch.
  Judged judge(const Clip& frames, Clock clock);

  void consider(std::size_t label, Proposal proposal, double now);
  /// Hears all that the followers on a clock have to propose, whether it is due or not.
  void settle(Clock clock, double now);
  bool has_room_for(const Segment& segment) const;
  /// Whether the segment would repeat a one-way action before the person could have gone back.
  bool is_aftermath(const Segment& segment) const;
  void follow_current(double now);

  /// Hears of the repetitions that were just confirmed.
  void count(double now);
  /// Empty unless the latest set is of an action that is counted.
  std::optional<Verdict> set_name() const;
  /// How many more actions of so many cycles the set has than there are segments of the label in
  /// it.
  std::ptrdiff_t owed(std::size_t label, int cycles) const;
  /// The name of the set that the segment lies in.
  std::optional<std::size_t> set_around(const Segment& segment) const;
  /// Whether a set of the segment's label already has a segment for each repetition.
  bool is_surplus(const Segment& segment) const;
  /// Reports those of a named set that no segment stands for.
  void catch_up(double now);

  const Heads& heads_;
  /// The one whose labels, phases and durations stand for all.
  const Head& head_;
  const float threshold_;
  const Doubts doubts_;
  std::vector<Follower> followers_;
  History history_;
  Actions actions_;
  Trail trail_;
  repetition::Feed feed_;
  repetition::Finder finder_;
  Naming naming_;
  std::vector<float> evidence_, made_up_;
  /// The class whose proposal is heard first at the next frame.
  std::size_t turn_ = 0;
  int verified_ = 0;
  float progress_ = 0;
  bool was_held_ = false;
};

}  // namespace anyview
