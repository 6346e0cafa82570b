#pragma once

#include "anyview/model.hpp"
#include "support/record.hpp"

namespace anyview {

/// What a model knows of actions between two people: the entries of its record under "pair.".
struct PairData {
  /// `single` is the part for one person, if there is one.
  PairData(const Record& whole, const ModelData* single);

  /// The whole record, unless the part for one person keeps it.
  const Record record;
  /// A model of joined frames.
  const Model model;
  /// One person's.
  const Layout layout;
  /// Those of one person, and from `first_label` on those of two.
  std::vector<std::string> labels;
  const std::size_t first_label;
};

}  // namespace anyview
