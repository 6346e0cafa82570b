#pragma once

#include <cstddef>
#include <cstdint>

#include "support/dispatch.hpp"

namespace anyview::kernels {

/// The instants at which a movement is looked at. A row has a value for each, and a vector is three
/// rows.
constexpr int kSteps = 16;

/// Model files hold these numbers, so a new kind goes last.
enum class Kind : std::int32_t {
  constant,  ///< Row `a` of the constants.
  // Row by row, of `a` and as many rows of `b`.
  sum,
  difference,
  lower,
  higher,
  root,    ///< Of `a` alone.
  change,  ///< Of `a` alone: the next step less the one before, or the step itself at an end.
  // Of each row of `a`, and the one row `b`.
  product,
  quotient,
  total,  ///< The sum of the product over the steps, at every step.
  // Of the vector `a`.
  dot,  ///< With each vector of `b`.
  distance,
  cross,
};

/// Writes the next `rows` rows from earlier ones, which begin at `a` and at `b`.
struct Operation {
  Kind kind;
  std::int32_t rows, a, b;
};

/// `values` holds the `given` rows, and has room for the results.
template <Isa>
void evaluate(const Operation* operations, std::size_t count, const float* constants,
              std::size_t given, float* values);

/// A folded row keeps the first step and the last two. Its second stands for all those between.
constexpr int kFoldedSteps = 4, kFolded = kSteps - kFoldedSteps + 1;

/// As `evaluate`, on folded values and constants.
template <Isa>
void evaluate_folded(const Operation* operations, std::size_t count, const float* constants,
                     std::size_t given, float* values);

}  // namespace anyview::kernels
