#pragma once

// For layers.cpp only: the compiler's own vectors, since Eigen has no multiply-add of 16-bit pairs.

#include "kernels/layers.hpp"
#include "kernels/target.hpp"

#if defined(__AVX2__)
#include <immintrin.h>
#elif defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

namespace anyview::kernels {
namespace {

constexpr int kNarrow = kLanes < kChannelStep ? kLanes : kChannelStep;

template <class T, int N>
struct Vector {
  typedef T Type __attribute__((vector_size(N * sizeof(T))));
};
template <int N>
using Floats = typename Vector<float, N>::Type;
template <int N>
using Words = typename Vector<std::int32_t, N>::Type;
template <int N>
using Bits = typename Vector<std::uint32_t, N>::Type;
template <int N>
using Halves = typename Vector<std::uint16_t, N>::Type;

template <class V>
V load(const void* at) {
  V value;
  __builtin_memcpy(&value, at, sizeof value);
  return value;
}

template <class V>
void store(void* at, V value) {
  __builtin_memcpy(at, &value, sizeof value);
}

template <class V>
V larger(V a, V b) {
  return a > b ? a : b;
}

/// A NaN becomes `low`.
template <class V>
V clamped(V value, float low, float high) {
#if defined(__aarch64__)
  return vminq_f32(vmaxnmq_f32(value, low - V{}), high - V{});
#else
  value = larger(value, low - V{});
  return value < high - V{} ? value : high - V{};
#endif
}

// `PairSums` holds, for each of N words, a running sum of the products of both its 16-bit halves.
#if defined(__aarch64__)
/// NEON multiplies and adds each half by itself, so the halves meet only in the total.
template <int N>
using PairSums = int32x4x2_t;

template <bool Vnni, int N>
PairSums<N> add_products(PairSums<N> sums, Words<N> a, Words<N> b) {
  return {vmlal_s16(sums.val[0], vget_low_s16(int16x8_t(a)), vget_low_s16(int16x8_t(b))),
          vmlal_high_s16(sums.val[1], int16x8_t(a), int16x8_t(b))};
}

template <int N>
Floats<N> total(PairSums<N> sums) {
  return vcvtq_f32_s32(vpaddq_s32(sums.val[0], sums.val[1]));
}
#else
/// Unsigned, since a picture that is not finite can make it overflow.
template <int N>
using PairSums = Bits<N>;

template <bool Vnni, int N>
PairSums<N> add_products(PairSums<N> sum, Words<N> a, Words<N> b) {
#if defined(__AVX2__)
  // VNNI is written as assembly, so that the file needs no further copy with other flags.
  if constexpr (Vnni && kIsa == Isa::avx512) {
    asm("vpdpwssd %2, %1, %0" : "+v"(sum) : "v"(a), "v"(b));
  } else if constexpr (Vnni) {
    asm("%{vex%} vpdpwssd %2, %1, %0" : "+x"(sum) : "x"(a), "x"(b));
  } else {
    if constexpr (N == 16) {
      sum += Bits<N>(_mm512_madd_epi16(__m512i(a), __m512i(b)));
    } else {
      sum += Bits<N>(_mm256_madd_epi16(__m256i(a), __m256i(b)));
    }
    asm("" : "+v"(sum));  // Otherwise the compiler regroups the sums, and runs out of registers.
  }
  return sum;
#elif defined(__SSE2__)
  return sum + Bits<N>(_mm_madd_epi16(__m128i(a), __m128i(b)));
#else
  const auto low = [](Words<N> both) { return Words<N>(Bits<N>(both) << 16) >> 16; };
  return sum + Bits<N>(low(a) * low(b)) + Bits<N>((a >> 16) * (b >> 16));
#endif
}

template <int N>
Floats<N> total(PairSums<N> sums) {
  return __builtin_convertvector(Words<N>(sums), Floats<N>);
}
#endif

template <int N>
Floats<N> total(Floats<N> sums) {
  return sums;
}

template <int N>
void store_rounded(void* at, Floats<N> values) {
  const auto bits = Bits<N>(values + kRounder);
#if defined(__AVX2__) && !defined(__AVX512F__)
  // GCC takes twice as many instructions.
  const __m256i low_halves = _mm256_set1_epi64x(0x0d0c090805040100);
  const __m256i packed = _mm256_shuffle_epi8(__m256i(bits), low_halves);
  store(at, _mm256_castsi256_si128(_mm256_permute4x64_epi64(packed, 0b1000)));
#else
  store(at, __builtin_convertvector(bits, Halves<N>));
#endif
}

/// Two pixels in each word, rounded and clamped to the range from 0 to kDepthwiseLevels.
template <int N>
Words<N> paired(Floats<N> even, Floats<N> odd) {
#if defined(__AVX2__)
  static_assert(kDepthwiseLevels == 32767, "packing is what clamps from above");
  const __m128i weave = _mm_set_epi64x(0x0f0e07060d0c0504, 0x0b0a030209080100);
  if constexpr (N == 16) {
    const auto both = _mm512_packs_epi32(_mm512_cvtps_epi32(even), _mm512_cvtps_epi32(odd));
    return Words<N>(
        _mm512_shuffle_epi8(_mm512_max_epi16(both, __m512i{}), _mm512_broadcast_i32x4(weave)));
  } else {
    const auto both = _mm256_packs_epi32(_mm256_cvtps_epi32(even), _mm256_cvtps_epi32(odd));
    return Words<N>(
        _mm256_shuffle_epi8(_mm256_max_epi16(both, __m256i{}), _mm256_broadcastsi128_si256(weave)));
  }
#else
  const auto bits = [](Floats<N> it) {
    return Bits<N>(clamped(it, 0, kDepthwiseLevels) + kRounder);
  };
  return Words<N>((bits(even) & 0xffff) | bits(odd) << 16);
#endif
}

/// Calls visit<lanes>(channel) across all channels.
template <class Visit>
void across(int channels, Visit visit) {
  int c = 0;
  for (; c + kLanes <= channels; c += kLanes) visit.template operator()<kLanes>(c);
  if constexpr (kNarrow < kLanes) {
    if (c < channels) visit.template operator()<kNarrow>(c);
  }
}

/// The four-byte words that so many values take.
std::ptrdiff_t words_of(std::ptrdiff_t values, Format format) {
  return format == Format::floats ? values : values >> 1;
}

float* row_of(const Rows& rows, int y) {
  return rows.data + y % rows.held * words_of(rows.width * rows.channels, rows.format);
}

}  // namespace
}  // namespace anyview::kernels
