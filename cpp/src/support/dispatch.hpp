#pragma once

// A kernel is declared as `template <Isa> void name(...)` in a header of this folder, and defined
// as `template <> void name<kIsa>(...)` in the source beside it, which is compiled once per set.
// Kernels take pointers and plain structs, allocate nothing, and keep helpers in an unnamed
// namespace: a function shared between the copies would be linked from just one of them.

namespace anyview {

enum class Isa { baseline, avx2, avx512 };

/// The widest set that this build has kernels for.
constexpr Isa kWidestIsa = Isa::ANYVIEW_WIDEST_ISA;

Isa current_isa();

/// Whether the processor adds VNNI, a multiply-add of integers, to this set.
bool has_vnni(Isa isa);

/// Runs `call` for the set in use: dispatch([&]<Isa I> { kernels::name<I>(...); }).
template <class Call>
auto dispatch(Call&& call) {
  if constexpr (kWidestIsa >= Isa::avx2) {
    const Isa isa = current_isa();
    if (isa == kWidestIsa) return call.template operator()<kWidestIsa>();
    if (isa == Isa::avx2) return call.template operator()<Isa::avx2>();
  }
  return call.template operator()<Isa::baseline>();
}

}  // namespace anyview
