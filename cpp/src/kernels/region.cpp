#include "kernels/region.hpp"

#include <bit>
#include <cstdint>
#include <cstring>

namespace anyview::kernels {
namespace {

// A row is handled in runs, each step a loop of its own, so that all but the loads vectorise.
constexpr int kRun = 256;

struct Taps {
  int offset[kRun];
  float right[kRun];
  float down[kRun];
};

float clamp(float value, float low, float high) {
  value = value > low ? value : low;  // NaN becomes `low`, so no index can leave the picture.
  return value < high ? value : high;
}

void locate(const RegionChannel& channel, int first, int row, int count, Taps& taps) {
  const float* m = channel.to_channel;
  const float x_step = m[0], x_start = m[1] * static_cast<float>(row) + m[2];
  const float y_step = m[3], y_start = m[4] * static_cast<float>(row) + m[5];
  const auto x_limit = static_cast<float>(channel.width - 1);
  const auto y_limit = static_cast<float>(channel.height - 1);
  const int last_left = channel.width > 1 ? channel.width - 2 : 0;
  const int last_top = channel.height > 1 ? channel.height - 2 : 0;
  const int row_stride = channel.row_stride, column_stride = channel.column_stride;
  float* x = taps.right;
  float* y = taps.down;
  for (int i = 0; i < count; ++i) {
    x[i] = clamp(x_start + x_step * static_cast<float>(first + i), 0, x_limit);
    y[i] = clamp(y_start + y_step * static_cast<float>(first + i), 0, y_limit);
  }
  for (int i = 0; i < count; ++i) {
    int left = static_cast<int>(x[i]), top = static_cast<int>(y[i]);
    left = left < last_left ? left : last_left;
    top = top < last_top ? top : last_top;
    taps.offset[i] = top * row_stride + left * column_stride;
    x[i] -= static_cast<float>(left);
    y[i] -= static_cast<float>(top);
  }
}

template <class Value>
Value load(const unsigned char* at) {
  Value value;
  std::memcpy(&value, at, sizeof value);
  return value;
}

// `Pair` holds two samples side by side.
template <class Sample, class Pair>
void interpolate(const RegionChannel& channel, const Taps& taps, int count, float* values) {
  constexpr int kBits = 8 * sizeof(Sample);
  const int next = channel.width > 1 ? channel.column_stride : 0;
  const unsigned char* upper_row = channel.data;
  const unsigned char* lower_row = channel.data + (channel.height > 1 ? channel.row_stride : 0);
  Pair upper[kRun], lower[kRun];
  if (next == sizeof(Sample) && std::endian::native == std::endian::little) {
    for (int i = 0; i < count; ++i) {
      upper[i] = load<Pair>(upper_row + taps.offset[i]);
      lower[i] = load<Pair>(lower_row + taps.offset[i]);
    }
  } else {
    const auto pair = [next](const unsigned char* at) {
      return static_cast<Pair>(Pair{load<Sample>(at)} | Pair{load<Sample>(at + next)} << kBits);
    };
    for (int i = 0; i < count; ++i) {
      upper[i] = pair(upper_row + taps.offset[i]);
      lower[i] = pair(lower_row + taps.offset[i]);
    }
  }
  const auto blend = [](Pair pair, float weight) {
    const int left = static_cast<Sample>(pair), right = static_cast<Sample>(pair >> kBits);
    return static_cast<float>(left) + weight * static_cast<float>(right - left);
  };
  for (int i = 0; i < count; ++i) {
    const float above = blend(upper[i], taps.right[i]), below = blend(lower[i], taps.right[i]);
    values[i] = above + taps.down[i] * (below - above);
  }
}

// How much of each output pixel lies on the picture, from 0 to 1.
void cover(const RegionChannel& channel, int first, int row, int count, float* coverage) {
  const float* m = channel.to_channel;
  const float x_step = m[0], x_start = m[1] * static_cast<float>(row) + m[2];
  const float y_step = m[3], y_start = m[4] * static_cast<float>(row) + m[5];
  const auto width = static_cast<float>(channel.width), height = static_cast<float>(channel.height);
  for (int i = 0; i < count; ++i) {
    const float x = x_start + x_step * static_cast<float>(first + i);
    const float y = y_start + y_step * static_cast<float>(first + i);
    const float across = x + 1 < width - x ? x + 1 : width - x;
    const float along = y + 1 < height - y ? y + 1 : height - y;
    coverage[i] = clamp(across < along ? across : along, 0, 1);
  }
}

}  // namespace

template <>
void sample_region<Isa::ANYVIEW_KERNEL_ISA>(const RegionTask& task) {
  Taps taps;
  float samples[3][kRun], coverage[kRun];
  for (float& each : coverage) each = 1;
  const float low = task.low, span = task.high - task.low;
  for (int row = 0; row < task.height; ++row) {
    for (int first = 0; first < task.width; first += kRun) {
      const int count = task.width - first < kRun ? task.width - first : kRun;
      for (int c = 0; c < 3; ++c) {
        const RegionChannel& channel = task.channels[c];
        if (!channel.shares_taps) locate(channel, first, row, count, taps);
        if (task.wide_samples) {
          interpolate<std::uint16_t, std::uint32_t>(channel, taps, count, samples[c]);
        } else {
          interpolate<std::uint8_t, std::uint16_t>(channel, taps, count, samples[c]);
        }
      }
      if (task.black_border) cover(task.channels[0], first, row, count, coverage);
      for (int c = 0; c < 3; ++c) {
        const float* m = task.to_rgb + 4 * c;
        const float m0 = m[0], m1 = m[1], m2 = m[2], m3 = m[3];
        float* out = task.rgb + (std::ptrdiff_t{c} * task.height + row) * task.width + first;
        for (int i = 0; i < count; ++i) {
          out[i] = clamp(m0 * samples[0][i] + m1 * samples[1][i] + m2 * samples[2][i] + m3, 0, 1);
        }
        for (int i = 0; i < count; ++i) out[i] = low + span * coverage[i] * out[i];
      }
    }
  }
}

}  // namespace anyview::kernels
