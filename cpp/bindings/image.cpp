#include <pybind11/native_enum.h>

#include <algorithm>
#include <cstdint>
#include <limits>

#include "frames.hpp"
#include "pose/crop.hpp"
#include "video/pacing.hpp"

namespace anyview::bindings {
namespace {

int side(const py::array& array, py::ssize_t axis) {
  return int(std::min<py::ssize_t>(array.shape(axis), std::numeric_limits<int>::max()));
}

Affine to_affine(const Array<double>& matrix) {
  Affine map;
  require(std::size_t(matrix.size()) >= map.size(), "a matrix has the wrong size");
  std::copy_n(matrix.data(), map.size(), map.begin());
  return map;
}

HeldImage hold_image(const std::array<py::array, 3>& arrays, std::optional<Yuv> colours, int bits,
                     const Array<double>& to_stored, int width, int height) {
  const py::dtype type = bits > 8 ? py::dtype::of<std::uint16_t>() : py::dtype::of<std::uint8_t>();
  std::array<Plane, 3> planes;
  std::ranges::transform(arrays, planes.begin(), [&](const py::array& it) -> Plane {
    require(it.ndim() == 2 && it.dtype().equal(type), "planes must be 2D arrays of their bits");
    return {it.data(), side(it, 1), side(it, 0), it.strides(0), it.strides(1)};
  });
  Image image = colours ? Image(planes, *colours, bits) : Image(planes);
  image.to_stored = to_affine(to_stored), image.width = width, image.height = height;
  return {arrays, image};
}

}  // namespace

void bind_image(py::module_& module) {
  using Output = py::array_t<float, py::array::c_style>;
  py::class_<Yuv> yuv(module, "Yuv");
  py::native_enum<Yuv::Standard>(yuv, "Standard", "enum.Enum")
      .value("bt601", Yuv::bt601)
      .value("bt709", Yuv::bt709)
      .value("bt2020", Yuv::bt2020)
      .value("smpte240m", Yuv::smpte240m)
      .finalize();
  yuv.def(py::init<Yuv::Standard, bool>(), "standard"_a, "full_range"_a);

  py::class_<HeldImage>(module, "Image")
      .def(py::init(&hold_image), "planes"_a, "yuv"_a, "bits"_a, "to_stored"_a, "width"_a,
           "height"_a)
      .def(
          "sample",
          [](const HeldImage& self, const Array<double>& to_image, float low, float high,
             bool black_border, Output out) {
            require(out.ndim() == 3, "the output must have three dimensions");
            const std::span<float> rgb(out.mutable_data(), std::size_t(out.size()));
            const Affine map = to_affine(to_image);
            const int width = side(out, 2), height = side(out, 1);
            const WithoutGil released;
            sample(self.view, map, width, height, {low, high, black_border}, rgb);
          },
          "to_image"_a, "low"_a, "high"_a, "black_border"_a, "out"_a.noconvert())
      .def(
          "crop",
          [](const HeldImage& self, const std::vector<Square>& squares, int size, float low,
             float high, bool black_border) {
            require(size >= 0, "a crop's size cannot be negative");
            std::vector<Region> regions(squares.size());
            std::ranges::transform(squares, regions.begin(), to_region);
            const std::size_t rows = std::size_t(size), count = regions.size();
            return filled({count, 3, rows, rows}, [&](float* out) {
              crop(self.view, regions, size, {low, high, black_border},
                   {out, count * 3 * rows * rows});
            });
          },
          "regions"_a, "size"_a, "low"_a, "high"_a, "black_border"_a);
  module.def("shares_slot", &shares_slot, "max_fps"_a, "earlier"_a, "seconds"_a);
}

}  // namespace anyview::bindings
