#pragma once

#include <optional>
#include <span>
#include <vector>

#include "anyview/count.hpp"
#include "anyview/stream.hpp"

namespace anyview {

/// Turns verified proposals, which overlap, into one start and one end event for each action. One
/// person does one thing at a time.
class Actions {
 public:
  /// Reserves room for so many events between two calls of clear_events().
  explicit Actions(std::size_t events) { events_.reserve(events), ended_.reserve(kRemembered); }

  /// Whether the segment is more of the action under way, and not, if it `repeats`, the next one.
  bool continues(const Segment& segment, bool repeats) const;
  /// Whether the segment lies mostly after all that was named so far.
  bool is_new(const Segment& segment) const;

  void start(Segment segment, double now);
  void extend(const Segment& segment);
  void end(double now);
  /// Ends the action under way with a repetition that it has outlasted.
  void cut_short(const Repetition& repetition, double now);
  /// Both events of an action that is over, while none is under way.
  void report(const Segment& segment, double now);
  /// After end().
  void forget() { latest_.reset(), ended_.clear(); }

  /// A recent action that shares half of this stretch, or half of its own.
  const Segment* covering(double start, double end) const;
  /// The actions of a label that lie mostly after a time. Past those remembered, it knows no more.
  std::ptrdiff_t count(std::size_t index, double since) const;

  const Segment* current() const { return under_way_ ? &*latest_ : nullptr; }
  /// The action under way, or else the one that ended last.
  const Segment* latest() const { return latest_ ? &*latest_ : nullptr; }
  std::span<const Event> events() const { return events_; }
  void clear_events() { events_.clear(); }

 private:
  static constexpr std::size_t kRemembered = 128;

  void remember(const Segment& segment, double now);

  std::optional<Segment> latest_;
  bool under_way_ = false;
  std::vector<Event> events_;
  std::vector<Segment> ended_;
};

}  // namespace anyview
