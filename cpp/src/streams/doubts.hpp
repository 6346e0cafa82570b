#pragma once

#include <vector>

#include "streams/follower.hpp"

namespace anyview {

/// A stream hears many proposals for each action, so it asks more of each than `recognize` does of
/// a clip. All its figures are log-odds.
class Doubts {
 public:
  /// `scripts/fit_score.py streams` starts from these weights, and checks them.
  static std::vector<float> fitted();

  /// The head's entry "doubts", if it has one, replaces the fitted weights.
  explicit Doubts(const Record& head);

  /// What a new action needs beyond the model's threshold. A rival lies in a set of another name.
  float about(const Proposal& proposal, float extent, bool is_rival) const;
  /// What it adds to a set's mean score that the movement was repeated.
  float for_a_set(float extent) const;

 private:
  std::vector<float> weights_;
};

}  // namespace anyview
