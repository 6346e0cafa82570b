#include "kernels/bytes.hpp"

#include "kernels/lanes.hpp"

namespace anyview::kernels {
namespace {

constexpr int kWords = kTileColumns / 4;

/// Values are raised by one more than this. Two products then fit in 16 bits.
constexpr int kLargest = 63;
/// Two rows of this length, and half a step more in each value, have a product that fits in 16 bits
/// as well. So it can be summed in them, however often the sum wraps around on its way.
constexpr float kLongest = 175;

}  // namespace

template <>
void round_to_bytes<kIsa>(float* values, std::size_t row, ByteTile& tile) {
  auto all = Floats<kTileColumns>::Map(values);
  const float by_size = all.abs().maxCoeff() / kLargest, by_length = all.matrix().norm() / kLongest;
  const float step = (by_size > by_length ? by_size : by_length) + 1e-20f;
  const Floats<kTileColumns> whole = (all * (1 / step)).rint();
  all = whole * step;
  std::int32_t words[kWords] = {};
  for (int byte = 0; byte < 4; ++byte) {
    for (int i = 0; i < kWords; ++i) {
      words[i] |= (std::int32_t(whole[byte * kWords + i]) + kLargest + 1) << 8 * byte;
    }
  }
  for (int i = 0; i < kWords; ++i) tile.words[i][row] = words[i];
  tile.offsets[row] = -(kLargest + 1) * std::int32_t(whole.sum()) & 0xffff;
  tile.steps[row] = step;
}

#if defined(__AVX2__) && defined(__GNUC__)
namespace {

// The compiler's own vectors, since Eigen has no multiply-add of bytes.
using Shorts [[gnu::vector_size(4 * kLanes), gnu::may_alias]] = std::uint16_t;
using Words [[gnu::vector_size(4 * kLanes), gnu::may_alias]] = std::int32_t;
using Reals [[gnu::vector_size(4 * kLanes), gnu::may_alias]] = float;

/// The sums of the products of neighbouring bytes.
EIGEN_ALWAYS_INLINE Shorts pair_products(Words a, Words b) {
#ifdef __AVX512BW__
  return Shorts(_mm512_maddubs_epi16(__m512i(a), __m512i(b)));
#else
  return Shorts(_mm256_maddubs_epi16(__m256i(a), __m256i(b)));
#endif
}

// As many sums as there are registers for.
constexpr int kRows = 6, kVectors = kLanes == 16 ? 3 : 2;

EIGEN_ALWAYS_INLINE void add_products(const ByteTile& a, std::size_t row, const ByteTile& b,
                                      std::size_t column, float* out) {
  const auto words = [&](const std::int32_t* all) {
    return reinterpret_cast<const Words*>(all + column);
  };
  Shorts sums[kRows][kVectors];
  ANYVIEW_UNROLL
  for (int r = 0; r < kRows; ++r) {
    ANYVIEW_UNROLL
    for (int v = 0; v < kVectors; ++v) {
      sums[r][v] = Shorts(a.offsets[row + r] + Words{}) + Shorts(words(b.offsets)[v]);
    }
  }
  for (int k = 0; k < kWords; ++k) {
    ANYVIEW_UNROLL
    for (int r = 0; r < kRows; ++r) {
      ANYVIEW_UNROLL
      for (int v = 0; v < kVectors; ++v) {
        sums[r][v] += pair_products(a.words[k][row + r] + Words{}, words(b.words[k])[v]);
        asm("" : "+v"(sums[r][v]));  // Or GCC puts off the additions, and runs out of registers.
      }
    }
  }
  ANYVIEW_UNROLL
  for (int r = 0; r < kRows; ++r) {
    Reals* totals = reinterpret_cast<Reals*>(out + (row + r) * kTileRows + column);
    ANYVIEW_UNROLL
    for (int v = 0; v < kVectors; ++v) {
      const Words sum = Words(sums[r][v] + Shorts(Words(sums[r][v]) << 16)) >> 16;
      const Reals steps = a.steps[row + r] * reinterpret_cast<const Reals*>(b.steps + column)[v];
      totals[v] += steps * __builtin_convertvector(sum, Reals);
    }
  }
}

}  // namespace

template <>
void multiply_bytes<kIsa>(const ByteTile* a, const ByteTile* b, std::size_t count, float* out) {
  Floats<kTileRows * kTileRows>::Map(out).setZero();
  for (std::size_t tile = 0; tile < count; ++tile) {
    for (std::size_t column = 0; column < kTileRows; column += kVectors * kLanes) {
      for (std::size_t row = 0; row < kTileRows; row += kRows) {
        add_products(a[tile], row, b[tile], column, out);
      }
    }
  }
}
#endif

}  // namespace anyview::kernels
