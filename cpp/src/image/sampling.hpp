#pragma once

#include <span>

#include "anyview/image.hpp"

namespace anyview {

/// A row-major 2x3 map between two pixel grids.
using Affine = std::array<double, 6>;

/// The values that stand for colours.
struct Levels {
  float black = 0, white = 1;
  /// Otherwise the picture's border is repeated.
  bool black_border = false;
};

/// Throws InputError unless the image can be sampled.
void validate(const Image& image);

/// Resamples bilinearly into three planes of `width` x `height`, reading only the pixels that it
/// needs. `to_image` takes a column and a row of those planes to the picture.
void sample(const Image& image, const Affine& to_image, int width, int height, Levels levels,
            std::span<float> rgb);

}  // namespace anyview
