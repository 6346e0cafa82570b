#pragma once

// For kernel sources only: the vector type of the instruction set being compiled.

#include <Eigen/Core>
#include <cstddef>

#include "support/dispatch.hpp"

namespace anyview::kernels {
namespace {

constexpr Isa kIsa = Isa::ANYVIEW_KERNEL_ISA;
constexpr int kLanes = kIsa == Isa::avx512 ? 16 : kIsa == Isa::avx2 ? 8 : 4;

template <int N>
using Floats = Eigen::Array<float, N, 1>;
using Lanes = Floats<kLanes>;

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

/// Sums term(columns) over `width` columns.
template <class Term>
EIGEN_ALWAYS_INLINE float sum_over(std::size_t width, Term term) {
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
  float sum = ((a + b) + (c + d)).sum();
  for (; column + 4 <= width; column += 4) sum += term(Columns<4>{column}).sum();
  for (; column < width; ++column) sum += term(Columns<1>{column}).sum();
  return sum;
}

}  // namespace
}  // namespace anyview::kernels
