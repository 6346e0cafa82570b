#pragma once

#include <vector>

#include "recognition/model_data.hpp"
#include "streams/actions.hpp"
#include "streams/follower.hpp"
#include "streams/history.hpp"

namespace anyview {

/// Finds actions in valid frames of one person: phases propose, and the clip's score verifies.
class Decoder {
 public:
  Decoder(const Heads& heads, float threshold);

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
  std::size_t label_of(const Segment& segment) const { return segment.index - heads_.first_label; }
  void consider(std::size_t label, const Proposal& proposal, double now);
  /// Whether the segment would repeat a one-way action before the person could have gone back.
  bool is_aftermath(const Segment& segment) const;
  /// The log-odds that a new action needs beyond the model's threshold.
  float doubt(const Segment& segment, const Proposal& proposal, double now) const;
  void follow_current(double now);

  const Heads& heads_;
  /// The one whose labels, phases and durations stand for all.
  const Head& head_;
  const float threshold_;
  std::vector<Follower> followers_;
  History history_;
  Actions actions_;
  Trail trail_;
  std::vector<float> evidence_;
  /// The class whose proposal is heard first at the next frame.
  std::size_t turn_ = 0;
  int verified_ = 0;
  float progress_ = 0;
};

}  // namespace anyview
