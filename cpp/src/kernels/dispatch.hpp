#pragma once

// A kernel is declared as `template <Isa> void name(...)` in a header of this folder, and defined
// as `template <> void name<kIsa>(...)` in the source beside it, which is compiled once per set.
// Kernels take pointers and plain structs, allocate nothing, and keep helpers in an unnamed
// namespace: a function shared between the copies would be linked from just one of them.

#if defined(__x86_64__) || defined(_M_X64)
#define ANYVIEW_X86
#endif

namespace anyview {

enum class Isa { baseline, avx2, avx512 };

Isa current_isa();

/// Runs `call` for the set in use: dispatch([&]<Isa I> { kernels::name<I>(...); }).
template <class Call>
auto dispatch(Call&& call) {
#ifdef ANYVIEW_X86
  const Isa isa = current_isa();
  if (isa == Isa::avx512) return call.template operator()<Isa::avx512>();
  if (isa == Isa::avx2) return call.template operator()<Isa::avx2>();
#endif
  return call.template operator()<Isa::baseline>();
}

}  // namespace anyview
