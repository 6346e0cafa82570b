#pragma once

#include <memory>
#include <span>
#include <vector>

#include "anyview/clip.hpp"
#include "anyview/layout.hpp"

namespace anyview {

/// One time through a movement that repeats, on the clock of its frames.
struct Repetition {
  double start, end;
  /// When it was farthest from its first pose.
  double turn;
  /// How far it went, where 1 is its set's median.
  float extent;
  /// Its place in its set. A 1 begins a new set.
  std::size_t number;
};

/// Two or more repetitions of one movement, with no unusually long rest between them.
using Set = std::vector<Repetition>;

struct Tally {
  /// The repetitions so far in the set under way, or 0 between sets.
  std::size_t count;
  /// What this call confirmed. The first few of a set come together, and an extent is against
  /// the median so far. Valid until the next call.
  std::span<const Repetition> repetitions;
};

/// Counts whatever one person repeats, with no model, as their skeletons arrive. Its memory is
/// fixed when it is made. Use a counter from one thread at a time.
class Counter {
 public:
  /// `layout` and `up` are those of the skeletons to come.
  explicit Counter(const Layout& layout, Up up = Up::unknown);
  Counter(Counter&&) noexcept;
  Counter& operator=(Counter&&) noexcept;
  ~Counter();

  /// Takes skeletons and times as Stream::push does.
  Tally push(std::span<const float> joints, double seconds, std::span<const float> confidence = {});

  /// Ends the set under way. The counter is then as new, and its clock may start anywhere.
  Tally finish();

 private:
  friend std::vector<Set> count(const Layout&, const Clip&);
  friend void expect_seconds(Counter&);
  struct State;
  std::unique_ptr<State> state_;
};

/// The sets that a counter finds when it is given the whole recording.
std::vector<Set> count(const Layout& layout, const Clip& recording);

}  // namespace anyview
