#include "streams/doubts.hpp"

#include <algorithm>
#include <cmath>

namespace anyview {
namespace {

enum Term { always, early, evidence, brevity, shortfall, rival, set, set_shortfall, terms };

/// The evidence that training clips reach. More proves nothing more.
constexpr float kFull = 0.6f;
/// Seconds. Briefer stretches match by luck more often.
constexpr float kLongEnough = 1.5f;

float halvings(float share) { return std::max(-std::log2(share), 0.f); }

}  // namespace

std::vector<float> Doubts::fitted() { return {0.3f, 1.7f, -8, 1.1f, 1, 2, 1.7f, -3}; }

Doubts::Doubts(const Record& head)
    : weights_(head.has("doubts") ? head.floats("doubts", terms, 100) : fitted()) {}

float Doubts::about(const Proposal& proposal, float extent, bool is_rival) const {
  const float doubt =
      weights_[always] + weights_[early] * !proposal.complete +
      weights_[evidence] * (std::min(proposal.evidence, kFull) - Phases::kUsual) +
      weights_[brevity] * halvings(float(proposal.end - proposal.start) / kLongEnough) +
      weights_[shortfall] * halvings(extent);
  return std::max(doubt, 0.f) + weights_[rival] * is_rival;
}

float Doubts::for_a_set(float extent) const {
  return weights_[set] + weights_[set_shortfall] * halvings(extent);
}

}  // namespace anyview
