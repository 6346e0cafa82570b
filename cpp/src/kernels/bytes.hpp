#pragma once

#include <cstddef>
#include <cstdint>

#include "support/dispatch.hpp"

namespace anyview::kernels {

constexpr std::size_t kTileRows = 48, kTileColumns = 128;

/// Some columns of some rows, each value a whole number of its row's steps.
struct alignas(64) ByteTile {
  /// Four values of a row in each word, all raised to be positive.
  std::int32_t words[kTileColumns / 4][kTileRows];
  /// What the raising adds to a row's products, negated.
  std::int32_t offsets[kTileRows];
  float steps[kTileRows];
};

/// Rounds one row's kTileColumns `values` in place, and writes them to the tile too.
template <Isa>
void round_to_bytes(float* values, std::size_t row, ByteTile& tile);

/// Whether there is a kernel for the following. The baseline has no instruction for it.
template <Isa I>
#ifdef __GNUC__
constexpr bool kMultipliesBytes = I != Isa::baseline;
#else
constexpr bool kMultipliesBytes = false;
#endif

/// The products of each row of `a` with each of `b`, over `count` tiles side by side. Writes
/// kTileRows x kTileRows values to `out`, which is aligned as a tile is.
template <Isa>
void multiply_bytes(const ByteTile* a, const ByteTile* b, std::size_t count, float* out);

}  // namespace anyview::kernels
