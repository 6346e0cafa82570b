#include "recognition/verdict.hpp"

#include <algorithm>
#include <cmath>

namespace anyview {
namespace {

/// A camera's tilt and a person's lean may add up to this many degrees, which cost nothing.
constexpr float kTilt = 30;
/// The cost is the square of the further degrees, in steps of this many.
constexpr float kStep = 4;

}  // namespace

float posture_cost(Posture posture, std::span<const float> limits, std::size_t label) {
  if (limits.empty() || std::isnan(posture[0] + posture[1])) return 0;
  const float* range = &limits[4 * label];
  float outside = kTilt;
  for (const float angle : posture) {
    outside = std::max({outside, range[0] - angle, angle - range[1]});
    range += 2;
  }
  const float steps = (outside - kTilt) / kStep;
  return steps * steps;
}

void weigh_posture(Posture posture, std::span<const float> limits, std::span<float> values) {
  for (std::size_t i = 0; i < values.size(); ++i) values[i] -= posture_cost(posture, limits, i);
}

std::pair<std::size_t, std::size_t> leaders(std::span<const float> margins) {
  const std::size_t best = std::ranges::max_element(margins) - margins.begin();
  std::size_t rival = best;
  for (std::size_t i = 0; i < margins.size(); ++i) {
    if (i != best && (rival == best || margins[i] > margins[rival])) rival = i;
  }
  return {best, rival};
}

float probability(float own, float rival) {
  // Two classes that both claim the clip are a toss-up, whichever claims it more loudly.
  const float doubt = std::exp(-own);
  const float against = doubt + std::min((1 + doubt) / (1 + std::exp(-rival)), 1.f);
  // Overflow on an absurd clip must read as "unknown", not as NaN.
  return against >= 0 ? 1 / (1 + against) : 0;
}

}  // namespace anyview
