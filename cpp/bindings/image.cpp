#include "anyview/image.hpp"

#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <cstdint>
#include <limits>

#include "arrays.hpp"
#include "without_gil.hpp"

namespace anyview::bindings {
namespace {

using Matrix = py::array_t<double, py::array::c_style | py::array::forcecast>;

template <std::size_t Size>
std::array<double, Size> entries(const Matrix& matrix) {
  if (matrix.size() != Size) throw InputError("a matrix has the wrong size");
  std::array<double, Size> result;
  std::copy_n(matrix.data(), Size, result.begin());
  return result;
}

int side(const py::array& array, py::ssize_t axis) {
  return static_cast<int>(
      std::min<py::ssize_t>(array.shape(axis), std::numeric_limits<int>::max()));
}

void sample(const std::array<py::array, 3>& channels, const Matrix& to_rgb, const Matrix& to_image,
            float low, float high, bool black_border, py::array_t<float, py::array::c_style> out) {
  const bool wide = channels[0].itemsize() == 2;
  const py::dtype type = wide ? py::dtype::of<std::uint16_t>() : py::dtype::of<std::uint8_t>();
  Image image{{}, wide ? 2 : 1, entries<12>(to_rgb)};
  for (std::size_t c = 0; c < 3; ++c) {
    const py::array& channel = channels[c];
    if (channel.ndim() != 2 || !channel.dtype().equal(type)) {
      throw InputError("channels must be 2D arrays, all uint8 or all uint16");
    }
    image.channels[c] = {channel.data(), side(channel, 1), side(channel, 0), channel.strides(0),
                         channel.strides(1)};
  }
  if (out.ndim() != 3) throw InputError("the output must have three dimensions");
  const ImageRegion region{side(out, 2), side(out, 1), entries<6>(to_image),
                           low,          high,         black_border};
  const std::span<float> rgb(out.mutable_data(), static_cast<std::size_t>(out.size()));
  const WithoutGil released;
  sample_region(image, region, rgb);
}

}  // namespace

void bind_image(py::module_& module) {
  module.def("sample_region", &sample, py::arg("channels"), py::arg("to_rgb"), py::arg("to_image"),
             py::arg("low"), py::arg("high"), py::arg("black_border"), py::arg("out").noconvert(),
             "Resamples a region of a three-channel image into planar RGB.");
}

}  // namespace anyview::bindings
