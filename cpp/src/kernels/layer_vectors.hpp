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

template <class V>
V smaller(V a, V b) {
  return a < b ? a : b;
}

/// The compiler would otherwise work out all of a tile's addresses first, and spill them.
template <class T>
void advance(T& pointer, std::ptrdiff_t step) {
  pointer += step;
  asm("" : "+r"(pointer));
}

/// Otherwise the compiler loads a value again for each use.
template <class V>
V in_register(V value) {
#if defined(__AVX2__)
  asm("" : "+v"(value));
#endif
  return value;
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
PairSums<N> sums_from(Bits<N> start) {
  return vzipq_s32(int32x4_t(start), int32x4_t{});
}

template <int N>
Bits<N> whole(PairSums<N> sums) {
  return Bits<N>(vpaddq_s32(sums.val[0], sums.val[1]));
}
#else
/// Unsigned, since it may wrap around on its way.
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
PairSums<N> sums_from(Bits<N> start) {
  return start;
}

template <int N>
Bits<N> whole(PairSums<N> sums) {
  return sums;
}
#endif

template <int N>
Floats<N> total(PairSums<N> sums) {
  return __builtin_convertvector(Words<N>(whole<N>(sums)), Floats<N>);
}

template <int N>
Words<N> add_halves(Words<N> a, Words<N> b) {
  return Words<N>(Halves<2 * N>(a) + Halves<2 * N>(b));
}

/// Stores one pixel, or two neighbours, in the blocks of their channels. `Clamps` is to the range
/// from 0 to kInputLevels.
template <int N, bool Clamps, int Pixels>
void store_blocks(float* at, [[maybe_unused]] std::ptrdiff_t block_stride, Floats<N> a,
                  Floats<N> b) {
#if defined(__AVX2__)
  constexpr int kByPixel = 0b11'01'10'00;
  const auto write = [](float* to, __m256i both) {
    Pixels == 2 ? store(to, both) : store(to, _mm256_castsi256_si128(both));
  };
  if constexpr (N == 16) {
    const __m512i x = _mm512_cvtps_epi32(a), y = _mm512_cvtps_epi32(b);
    const __m512i top = _mm512_set1_epi16(kInputLevels);
    auto both =
        Clamps ? _mm512_min_epu16(_mm512_packus_epi32(x, y), top) : _mm512_packs_epi32(x, y);
    both = _mm512_permutex_epi64(both, kByPixel);
    write(at, _mm512_castsi512_si256(both));
    write(at + block_stride, _mm512_extracti64x4_epi64(both, 1));
  } else {
    const __m256i x = _mm256_cvtps_epi32(a), y = _mm256_cvtps_epi32(b);
    const __m256i top = _mm256_set1_epi16(kInputLevels);
    const auto both =
        Clamps ? _mm256_min_epu16(_mm256_packus_epi32(x, y), top) : _mm256_packs_epi32(x, y);
    write(at, _mm256_permute4x64_epi64(both, kByPixel));
  }
#else
  for (int p = 0; p < Pixels; ++p, a = b) {
    const auto bits = Bits<N>((Clamps ? clamped(a, 0, kInputLevels) : a) + kRounder);
    store(at + p * kBlockWords, __builtin_convertvector(bits, Halves<N>));
  }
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

std::ptrdiff_t block_stride(const Rows& rows) { return rows.held * rows.width * kBlockWords; }

/// Where a channel of the first pixel lies.
std::ptrdiff_t word_in_blocks(std::size_t channel, std::ptrdiff_t stride) {
  return channel / kChannelStep * stride + channel % kChannelStep / 2;
}

float* row_of(const Rows& rows, int y) {
  const int channels = rows.format == Format::blocks ? kChannelStep : rows.channels;
  return rows.data + y % rows.held * words_of(rows.width * channels, rows.format);
}

}  // namespace
}  // namespace anyview::kernels
