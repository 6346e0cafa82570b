#pragma once

#include <cmath>
#include <cstddef>
#include <limits>
#include <span>
#include <utility>

#include "skeleton/posture.hpp"

namespace anyview {

struct Verdict {
  std::size_t label;
  /// From 0 to 1.
  float score;
};

/// What a head makes of one label, whether it is the best or not.
struct Opinion {
  /// Against "something else", whatever the other labels' are.
  float log_odds;
  float score;
  /// False if the label is decided by a part that the head lacks.
  bool decidable = true;
};

/// What it takes from a class's margin and log-odds that the posture does not suit it. `limits` is
/// classes x (start, end) x (lowest, highest) degrees, or empty.
float posture_cost(Posture posture, std::span<const float> limits, std::size_t label);

/// Takes each class's cost from its value.
void weigh_posture(Posture posture, std::span<const float> limits, std::span<float> values);

/// The classes with the largest and the next largest margin. A single class is both.
std::pair<std::size_t, std::size_t> leaders(std::span<const float> margins);

inline float log_odds(float probability) {
  return std::log(probability) - std::log1p(-probability);
}

constexpr float kNoRival = -std::numeric_limits<float>::infinity();

/// The best label's share of the odds, beside its rival's and those of "something else", whose
/// log-odds are zero.
float probability(float own, float rival);

}  // namespace anyview
