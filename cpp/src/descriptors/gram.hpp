#pragma once

#include <cstddef>

namespace anyview {

/// Some columns of a matrix of features.
struct FeatureRows {
  float* values;
  std::size_t count, width, stride;
};

/// Rounds the rows in place to seven bits, and adds the products of the rounded rows to `gram`,
/// which is count x count and symmetric. Returns false, having only rounded, where floats multiply
/// as fast.
bool round_and_multiply(FeatureRows rows, float* gram, std::size_t threads);

}  // namespace anyview
