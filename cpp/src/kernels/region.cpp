#include "kernels/region.hpp"

#include <bit>
#include <cstdint>
#include <cstring>

namespace anyview::kernels {
namespace {

// Square tiles stay in the cache however the region is turned. Each step is a loop of its own, so
// that all but the loads vectorise.
constexpr int kSide = 16, kTile = kSide * kSide;

struct alignas(64) Positions {
  float x[kTile], y[kTile];
};

struct alignas(64) Taps {
  int offset[kTile];
  float right[kTile], down[kTile];
};

/// Where a tile's samples lie. A channel that shares its taps has none of its own.
struct Tile {
  int left, top;
  Taps taps[3];
  float coverage[kTile];
};

float clamp(float value, float low, float high) {
  value = value > low ? value : low;  // NaN becomes `low`, so no index can leave the picture.
  return value < high ? value : high;
}

void place(const RegionChannel& channel, int left, int top, Positions& at) {
  const float* m = channel.to_channel;
  const float m0 = m[0], m1 = m[1], m2 = m[2], m3 = m[3], m4 = m[4], m5 = m[5];
  for (int i = 0; i < kTile; ++i) {
    const auto column = static_cast<float>(left + (i & (kSide - 1)));
    const auto row = static_cast<float>(top + i / kSide);
    at.x[i] = m0 * column + m1 * row + m2;
    at.y[i] = m3 * column + m4 * row + m5;
  }
}

void locate(const RegionChannel& channel, const Positions& at, Taps& taps) {
  const auto x_limit = static_cast<float>(channel.width - 1);
  const auto y_limit = static_cast<float>(channel.height - 1);
  const int last_left = channel.width > 1 ? channel.width - 2 : 0;
  const int last_top = channel.height > 1 ? channel.height - 2 : 0;
  const int row_stride = channel.row_stride, column_stride = channel.column_stride;
  for (int i = 0; i < kTile; ++i) {
    taps.right[i] = clamp(at.x[i], 0, x_limit);
    taps.down[i] = clamp(at.y[i], 0, y_limit);
  }
  for (int i = 0; i < kTile; ++i) {
    int left = static_cast<int>(taps.right[i]), top = static_cast<int>(taps.down[i]);
    left = left < last_left ? left : last_left;
    top = top < last_top ? top : last_top;
    taps.offset[i] = top * row_stride + left * column_stride;
    taps.right[i] -= static_cast<float>(left);
    taps.down[i] -= static_cast<float>(top);
  }
}

template <class Value>
Value load(const unsigned char* at) {
  Value value;
  std::memcpy(&value, at, sizeof value);
  return value;
}

void prefetch([[maybe_unused]] const unsigned char* at) {
#if defined(__GNUC__)
  __builtin_prefetch(at);
#endif
}

// `Pair` holds two samples side by side, and `Quad` two such pairs. It also fetches the samples
// that are `coming`: a large frame is in no near cache, and the processor does not foresee this
// walk.
template <class Sample, class Pair, class Quad>
void interpolate(const RegionChannel& channel, const Taps& taps, const Taps& coming,
                 float* values) {
  constexpr int kBits = 8 * sizeof(Sample);
  const std::ptrdiff_t next = channel.width > 1 ? channel.column_stride : 0;
  const std::ptrdiff_t below = channel.height > 1 ? channel.row_stride : 0;
  Quad quads[kTile];
  const auto gather = [&, upper = channel.data, lower = channel.data + below](auto pair) {
#pragma GCC unroll 4
    for (int i = 0; i < kTile; ++i) {
      prefetch(upper + coming.offset[i]), prefetch(lower + coming.offset[i]);
      quads[i] = Quad{pair(upper + taps.offset[i])} | Quad{pair(lower + taps.offset[i])}
                                                          << 2 * kBits;
    }
  };
  if (next == sizeof(Sample) && std::endian::native == std::endian::little) {
    gather([](const unsigned char* at) { return load<Pair>(at); });
  } else {
    gather([next](const unsigned char* at) {
      return Quad{load<Sample>(at)} | Quad{load<Sample>(at + next)} << kBits;
    });
  }
  for (int i = 0; i < kTile; ++i) {
    const auto corner = [quad = quads[i]](int k) {
      return static_cast<float>(static_cast<int>(quad >> k * kBits & ((1u << kBits) - 1)));
    };
    const float upper = corner(0) + taps.right[i] * (corner(1) - corner(0));
    const float lower = corner(2) + taps.right[i] * (corner(3) - corner(2));
    values[i] = upper + taps.down[i] * (lower - upper);
  }
}

// How much of each output pixel lies on the picture, from 0 to 1.
void cover(const RegionChannel& channel, const Positions& at, float* coverage) {
  const auto width = static_cast<float>(channel.width), height = static_cast<float>(channel.height);
  for (int i = 0; i < kTile; ++i) {
    const float x = at.x[i], y = at.y[i];
    const float across = x + 1 < width - x ? x + 1 : width - x;
    const float along = y + 1 < height - y ? y + 1 : height - y;
    coverage[i] = clamp(across < along ? across : along, 0, 1);
  }
}

void plan(const RegionTask& task, int left, int top, Tile& tile) {
  tile.left = left, tile.top = top;
  Positions at;
  for (int c = 0; c < 3; ++c) {
    const RegionChannel& channel = task.channels[c];
    if (channel.shares_taps) continue;
    place(channel, left, top, at);
    locate(channel, at, tile.taps[c]);
    if (c == 0 && task.black_border) cover(channel, at, tile.coverage);
  }
}

void sample_tile(const RegionTask& task, const Tile& tile, const Tile& next) {
  alignas(64) float samples[3][kTile], colour[kTile];
  const auto read = task.wide_samples ? interpolate<std::uint16_t, std::uint32_t, std::uint64_t>
                                      : interpolate<std::uint8_t, std::uint16_t, std::uint32_t>;
  for (int c = 0, owner = 0; c < 3; ++c) {
    if (!task.channels[c].shares_taps) owner = c;
    read(task.channels[c], tile.taps[owner], next.taps[owner], samples[c]);
  }
  const int left = tile.left, top = tile.top;
  const float low = task.low, span = task.high - task.low;
  const int columns = task.width - left, rows = task.height - top;
  for (int c = 0; c < 3; ++c) {
    const float* m = task.to_rgb + 4 * c;
    for (int i = 0; i < kTile; ++i) {
      colour[i] =
          clamp(m[0] * samples[0][i] + m[1] * samples[1][i] + m[2] * samples[2][i] + m[3], 0, 1);
    }
    if (task.black_border) {
      for (int i = 0; i < kTile; ++i) colour[i] *= tile.coverage[i];
    }
    for (int row = 0; row < kSide && row < rows; ++row) {
      float* out = task.rgb + (std::ptrdiff_t{c} * task.height + top + row) * task.width + left;
      const auto write = [&](int count) {
        for (int i = 0; i < count; ++i) out[i] = low + span * colour[row * kSide + i];
      };
      columns >= kSide ? write(kSide) : write(columns);
    }
  }
}

}  // namespace

template <>
void sample_region<Isa::ANYVIEW_KERNEL_ISA>(const RegionTask& task) {
  Tile tiles[2];
  plan(task, 0, 0, tiles[0]);
  for (int k = 0; tiles[k].top < task.height; k = 1 - k) {
    const bool row_ends = tiles[k].left + kSide >= task.width;
    plan(task, row_ends ? 0 : tiles[k].left + kSide, tiles[k].top + row_ends * kSide, tiles[1 - k]);
    sample_tile(task, tiles[k], tiles[1 - k]);
  }
}

}  // namespace anyview::kernels
