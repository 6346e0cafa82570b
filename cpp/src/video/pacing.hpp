#pragma once

#include <cmath>

namespace anyview {

/// Time is divided into slots of 1 / max_fps, and the first frame of each is kept. This says
/// whether a frame at `earlier` makes the one at `seconds` superfluous.
inline bool shares_slot(double max_fps, double earlier, double seconds) {
  // No frame of the usual rates falls near the edge of a slot with this phase.
  constexpr double kPhase = 0.225;
  return std::isfinite(max_fps) && earlier < seconds &&
         std::floor(earlier * max_fps + kPhase) == std::floor(seconds * max_fps + kPhase);
}

}  // namespace anyview
