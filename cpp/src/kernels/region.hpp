#pragma once

#include <cstddef>

#include "support/dispatch.hpp"

namespace anyview::kernels {

struct RegionChannel {
  const unsigned char* data;
  int width, height;
  int row_stride, column_stride;
  float to_channel[6];
  bool shares_taps;  // same size and strides as the channel before
};

struct RegionTask {
  RegionChannel channels[3];
  bool wide_samples;
  float to_rgb[12];
  int width, height;
  float low, high;
  bool black_border;
  float* rgb;
};

template <Isa>
void sample_region(const RegionTask& task);

}  // namespace anyview::kernels
