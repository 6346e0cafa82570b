#pragma once

// For kernel sources only: the vector type of the instruction set being compiled.

#include <Eigen/Core>
#include <cstddef>

#include "kernels/target.hpp"

namespace anyview::kernels {
namespace {

template <int N>
using Floats = Eigen::Array<float, N, 1>;
using Lanes = Floats<kLanes>;

template <class Packet>
EIGEN_ALWAYS_INLINE Lanes as_lanes(Packet packet) {
  Lanes lanes;
  Eigen::internal::pstoreu(lanes.data(), packet);
  return lanes;
}

/// One value in every lane. GCC would fetch neighbouring ones together, and shuffle them apart.
EIGEN_ALWAYS_INLINE Lanes repeated(const float* value) {
#if defined(__AVX2__) && !defined(__AVX512F__)
  return as_lanes(_mm256_broadcast_ss(value));
#else
  return Lanes::Constant(*value);
#endif
}

/// N neighbouring columns; applied to a row, it gives that row's values there.
template <int N>
struct Columns {
  using Values = Floats<N>;
  std::size_t first;

  auto operator()(const float* row) const { return Eigen::Map<const Values>(row + first); }
  auto operator()(float* row) const { return Eigen::Map<Values>(row + first); }
};

/// Visits `width` columns in the widest steps that fit.
template <class Visit>
EIGEN_ALWAYS_INLINE void sweep(std::size_t width, Visit visit) {
  std::size_t column = 0;
  for (; column + kLanes <= width; column += kLanes) visit(Columns<kLanes>{column});
  for (; column + 4 <= width; column += 4) visit(Columns<4>{column});
  for (; column < width; ++column) visit(Columns<1>{column});
}

/// Ones in the places that `is_one` picks, for loading as a mask from any of the first few.
struct Mask {
  float values[40];

  consteval Mask(auto is_one) {
    for (int i = 0; float& value : values) value = is_one(i++);
  }
};
constexpr Mask kZerosThenOnes([](int i) { return i >= kLanes; });

/// Sums term(columns) over `width` columns.
template <class Term>
EIGEN_ALWAYS_INLINE float sum_over(std::size_t width, Term term) {
  if (width < kLanes) {
    float sum = 0;
    for (std::size_t column = 0; column < width; ++column) sum += term(Columns<1>{column}).sum();
    return sum;
  }
  // Four running sums hide the latency of the additions.
  Lanes a = Lanes::Zero(), b = a, c = a, d = a;
  std::size_t column = 0;
  for (; column + 4 * kLanes <= width; column += 4 * kLanes) {
    a += term(Columns<kLanes>{column});
    b += term(Columns<kLanes>{column + kLanes});
    c += term(Columns<kLanes>{column + 2 * kLanes});
    d += term(Columns<kLanes>{column + 3 * kLanes});
  }
  for (; column + kLanes <= width; column += kLanes) a += term(Columns<kLanes>{column});
  if (column < width) {
    // The last vector goes back over some columns, which then count for nothing.
    b += term(Columns<kLanes>{width - kLanes}) *
         Lanes::Map(kZerosThenOnes.values + (width - column));
  }
  return ((a + b) + (c + d)).sum();
}

}  // namespace
}  // namespace anyview::kernels
