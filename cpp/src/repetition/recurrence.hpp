#pragma once

#include <array>
#include <optional>

#include "repetition/path.hpp"

namespace anyview::repetition {

/// Points of a path, from the first to the last, that went twice through the same cycle.
struct Cycles {
  std::size_t first, last;
};

/// Notices when a path retraces itself. Each point is compared with the one so many points back,
/// against its mean distance to all those between, as in the YIN pitch tracker (de Cheveigné and
/// Kawahara, 2002). For each such lag it keeps the best run of matches, whose lag may drift.
class Recurrence {
 public:
  /// The most points that a cycle may have.
  static constexpr std::size_t kLongest = 256;

  /// Looks at the path's newest point, and at none before `floor`.
  std::optional<Cycles> step(const Path& path, std::size_t floor);
  void restart() { runs_ = {}; }

 private:
  struct Run {
    float score;
    /// Its first point, and the one which that matched.
    std::size_t first, matched;
  };
  std::array<Run, kLongest + 2> runs_ = {};
};

}  // namespace anyview::repetition
