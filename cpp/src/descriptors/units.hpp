#pragma once

#include "kernels/relational_units.hpp"
#include "support/record.hpp"

namespace anyview {

/// A record's random units, which read so many channels.
struct Units {
  static constexpr int kMaxPairs = 4096;

  Units(const Record& record, std::size_t channels)
      : pairs(record.integer("unit_pairs", 1, kMaxPairs)),
        inputs(record.integers("unit_inputs", 2 * pairs * kernels::kGroupInputs, 0,
                               int(channels) - 1)),
        weights(record.floats(
            "unit_weights", 2 * pairs * (kernels::kGroupInputs + 1) * kernels::kGroupUnits, 1e4f)) {
  }

  kernels::Units view() const { return {pairs, inputs.data(), weights.data()}; }

  std::size_t pairs;
  Record::Integers inputs;
  Record::Floats weights;
};

}  // namespace anyview
