#include "descriptors/gram.hpp"

#include <algorithm>

#include "kernels/bytes.hpp"
#include "support/parallel.hpp"
#include "support/scratch.hpp"

namespace anyview {
namespace {

using kernels::ByteTile, kernels::kTileColumns, kernels::kTileRows;

/// So many tiles side by side stay in the cache, and their memory is used again for the next.
constexpr std::size_t kTilesAtOnce = 16;

/// Fills the tiles of the band of rows from `first` on, with zeros past the last row and column.
template <Isa I>
void round_band(FeatureRows rows, std::size_t first, ByteTile* tiles) {
  for (std::size_t row = 0; row < kTileRows; ++row) {
    for (std::size_t column = 0; column < rows.width; column += kTileColumns) {
      ByteTile& tile = tiles[column / kTileColumns];
      const bool exists = first + row < rows.count;
      float* values = rows.values + (exists ? (first + row) * rows.stride + column : 0);
      const std::size_t width = exists ? rows.width - column : 0;
      if (width >= kTileColumns) {
        kernels::round_to_bytes<I>(values, row, tile);
      } else {
        float padded[kTileColumns] = {};
        std::copy_n(values, width, padded);
        kernels::round_to_bytes<I>(padded, row, tile);
        std::copy_n(padded, width, values);
      }
    }
  }
}

/// Adds the products of the band of rows from `top` on with the rows from there on.
template <Isa I>
void multiply_band(const ByteTile* tiles, std::size_t across, std::size_t top, std::size_t count,
                   float* gram) {
  const auto band = [&](std::size_t first) { return tiles + first / kTileRows * across; };
  for (std::size_t left = top; left < count; left += kTileRows) {
    alignas(ByteTile) float products[kTileRows][kTileRows];
    kernels::multiply_bytes<I>(band(top), band(left), across, products[0]);
    for (std::size_t i = top; i < std::min(top + kTileRows, count); ++i) {
      float* sums = gram + i * count + left;
      const std::size_t width = std::min(kTileRows, count - left);
      std::transform(sums, sums + width, products[i - top], sums, std::plus());
    }
  }
}

void mirror_band(std::size_t top, std::size_t count, float* gram) {
  for (std::size_t j = top; j < count; ++j) {
    for (std::size_t i = top; i < std::min(top + kTileRows, j); ++i) {
      gram[j * count + i] = gram[i * count + j];
    }
  }
}

}  // namespace

bool round_and_multiply(FeatureRows rows, float* gram, std::size_t threads) {
  const std::size_t bands = (rows.count + kTileRows - 1) / kTileRows;
  const auto each_band = [&](auto task) {
    parallel_for(bands, threads, [&](std::size_t band) { task(band * kTileRows); });
  };
  Scratch scratch;
  ByteTile* tiles = scratch.take<ByteTile>(bands * kTilesAtOnce);
  return dispatch([&]<Isa I> {
    for (std::size_t left = 0; left < rows.width; left += kTilesAtOnce * kTileColumns) {
      const std::size_t width = std::min(rows.width - left, kTilesAtOnce * kTileColumns);
      const std::size_t across = (width + kTileColumns - 1) / kTileColumns;
      const FeatureRows part{rows.values + left, rows.count, width, rows.stride};
      each_band(
          [&](std::size_t top) { round_band<I>(part, top, tiles + top / kTileRows * across); });
      if constexpr (kernels::kMultipliesBytes<I>) {
        each_band([&](std::size_t top) { multiply_band<I>(tiles, across, top, rows.count, gram); });
      }
    }
    each_band([&](std::size_t top) { mirror_band(top, rows.count, gram); });
    return kernels::kMultipliesBytes<I>;
  });
}

}  // namespace anyview
