#include "kernels/warping.hpp"

#include "kernels/lanes.hpp"

namespace anyview::kernels {
namespace {

/// A tile of distances small enough for its running sums to stay in registers.
template <int A, int B>
void distance_tile(const float* a, const float* b, std::size_t width, float* out,
                   std::size_t stride) {
  Lanes sums[A][B];
  for (auto& row : sums) {
    for (Lanes& sum : row) sum.setZero();
  }
  std::size_t column = 0;
  for (; column + kLanes <= width; column += kLanes) {
    const Columns<kLanes> at{column};
    for (int i = 0; i < A; ++i) {
      for (int j = 0; j < B; ++j) sums[i][j] += (at(a + i * width) - at(b + j * width)).square();
    }
  }
  for (int i = 0; i < A; ++i) {
    for (int j = 0; j < B; ++j) {
      float sum = sums[i][j].sum();
      for (std::size_t rest = column; rest < width; ++rest) {
        const float difference = a[i * width + rest] - b[j * width + rest];
        sum += difference * difference;
      }
      out[i * stride + j] = sum;
    }
  }
}

template <int A>
void distance_rows(const float* a, const float* b, std::size_t b_rows, std::size_t width,
                   float* out) {
  std::size_t j = 0;
  for (; j + 3 <= b_rows; j += 3) distance_tile<A, 3>(a, b + j * width, width, out + j, b_rows);
  for (; j < b_rows; ++j) distance_tile<A, 1>(a, b + j * width, width, out + j, b_rows);
}

}  // namespace

template <>
void squared_distances<kIsa>(const float* a, std::size_t a_rows, const float* b, std::size_t b_rows,
                             std::size_t width, float* out) {
  std::size_t i = 0;
  for (; i + 3 <= a_rows; i += 3)
    distance_rows<3>(a + i * width, b, b_rows, width, out + i * b_rows);
  for (; i < a_rows; ++i) distance_rows<1>(a + i * width, b, b_rows, width, out + i * b_rows);
}

template <>
void fourier_pyramid<kIsa>(const float* const* rows, std::size_t frames, std::size_t width,
                           const float* waves, std::size_t bins, bool root, float* out) {
  // Without a floor, the root would blow up the rounding errors of values that are really zero.
  constexpr float kFloor = 0.01f;
  // A shift leaves magnitudes alone, so the quarters keep their place in time, and their sums
  // add up to those of the halves and the whole.
  sweep(width, [&](auto at) {
    using Values = typename decltype(at)::Values;
    for (std::size_t bin = 0; bin < bins; ++bin) {
      const float* wave = waves + 2 * bin * frames;
      Values real[4], imaginary[4];
      for (std::size_t quarter = 0, k = 0; quarter < 4; ++quarter) {
        Values re = Values::Zero(), im = re;
        for (; k < (quarter + 1) * frames / 4; ++k) {
          re += wave[2 * k] * at(rows[k]);
          im += wave[2 * k + 1] * at(rows[k]);
        }
        real[quarter] = re, imaginary[quarter] = im;
      }
      const auto write = [&](std::size_t segment, const Values& re, const Values& im) {
        const Values magnitude = (re.square() + im.square()).sqrt();
        at(out + (segment * bins + bin) * width) =
            root ? Values((magnitude + kFloor).sqrt()) : magnitude;
      };
      write(0, real[0] + real[1] + real[2] + real[3],
            imaginary[0] + imaginary[1] + imaginary[2] + imaginary[3]);
      write(1, real[0] + real[1], imaginary[0] + imaginary[1]);
      write(2, real[2] + real[3], imaginary[2] + imaginary[3]);
      for (std::size_t quarter = 0; quarter < 4; ++quarter) {
        write(3 + quarter, real[quarter], imaginary[quarter]);
      }
    }
  });
}

}  // namespace anyview::kernels
