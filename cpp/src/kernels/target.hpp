#pragma once

// For kernel sources only: the instruction set being compiled, and hints for its compiler.

#include "support/dispatch.hpp"

// An array stays in registers only if the loops over it are unrolled early, and its lambdas
// inlined.
#ifdef __GNUC__
#define ANYVIEW_UNROLL _Pragma("GCC unroll 32")
#define ANYVIEW_INLINE __attribute__((always_inline))
#else
#define ANYVIEW_UNROLL
#define ANYVIEW_INLINE
#endif

namespace anyview::kernels {

constexpr Isa kIsa = Isa::ANYVIEW_KERNEL_ISA;
constexpr int kLanes = kIsa == Isa::avx512 ? 16 : kIsa == Isa::avx2 ? 8 : 4;

}  // namespace anyview::kernels
