#include "anyview/isa.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <string>

#include "anyview/error.hpp"
#include "support/dispatch.hpp"

#if defined(_M_X64) && defined(_MSC_VER)
#include <intrin.h>
#elif defined(__x86_64__)
#include <cpuid.h>
#endif

namespace anyview {
namespace {

constexpr std::array<std::string_view, 3> kNames = {"baseline", "avx2", "avx512"};

Isa processor_isa() {
#if !defined(__x86_64__) && !defined(_M_X64)
  return Isa::baseline;
#elif defined(_MSC_VER)
  const auto has = [](auto flags, unsigned wanted) { return (unsigned(flags) & wanted) == wanted; };
  constexpr unsigned kFmaAndXsave = 0x08001000, kAvx2 = 0x20, kAvx512FDqBwVl = 0xc0030000;
  constexpr unsigned kSavesYmm = 0x06, kSavesZmm = 0xe6;
  int basic[4], extended[4];
  __cpuid(basic, 1);
  __cpuidex(extended, 7, 0);
  if (!has(basic[2], kFmaAndXsave) || !has(_xgetbv(0), kSavesYmm) || !has(extended[1], kAvx2)) {
    return Isa::baseline;
  }
  return has(_xgetbv(0), kSavesZmm) && has(extended[1], kAvx512FDqBwVl) ? Isa::avx512 : Isa::avx2;
#else
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return Isa::baseline;
  const bool wide = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                    __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw");
  return wide ? Isa::avx512 : Isa::avx2;
#endif
}

Isa fastest_isa() { return std::min(processor_isa(), kWidestIsa); }

Isa parse(std::string_view name) {
  const auto supported = supported_isas();
  const auto found = std::ranges::find(supported, name);
  if (found != supported.end()) return Isa(found - supported.begin());
  std::string message = "this processor has no instruction set '" + std::string(name) + "'; it has";
  for (const auto known : supported) message.append(" ").append(known);
  throw InputError(message);
}

std::atomic<Isa>& chosen_isa() {
  static std::atomic<Isa> isa = [] {
    const char* name = std::getenv("ANYVIEW_ISA");
    return name && *name ? parse(name) : fastest_isa();
  }();
  return isa;
}

}  // namespace

Isa current_isa() { return chosen_isa().load(std::memory_order_relaxed); }

bool has_vnni([[maybe_unused]] Isa isa) {
#if defined(__x86_64__) && !defined(_MSC_VER)
  // Clang's __builtin_cpu_supports has long lacked the name of the AVX2 form.
  static const std::array<bool, 3> has = [] {
    unsigned a = 0, b = 0, c = 0, d = 0;
    const bool wide = __get_cpuid_count(7, 0, &a, &b, &c, &d) && (c >> 11 & 1);
    const bool narrow = a >= 1 && __get_cpuid_count(7, 1, &a, &b, &c, &d) && (a >> 4 & 1);
    return std::array{false, narrow, wide};
  }();
  return has[std::size_t(isa)];
#else
  return false;
#endif
}

std::vector<std::string_view> supported_isas() {
  return {kNames.begin(), kNames.begin() + int(fastest_isa()) + 1};
}

std::string_view active_isa() { return kNames[std::size_t(current_isa())]; }

void use_isa(std::string_view name) { chosen_isa() = parse(name); }

}  // namespace anyview
