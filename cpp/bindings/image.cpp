#include "anyview/image.hpp"

#include <pybind11/native_enum.h>
#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <cstdint>
#include <limits>

#include "arrays.hpp"
#include "network/backbone.hpp"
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

LayerSpec layer_spec(kernels::LayerKind kind, std::vector<int> inputs, float low, float high,
                     int size, int stride, std::array<int, 4> pads, const Array<float>& weights,
                     const Array<float>& bias) {
  const auto copy = [](std::span<const float> all) { return std::vector(all.begin(), all.end()); };
  return {kind,
          std::move(inputs),
          low,
          high,
          size,
          stride,
          pads,
          copy(values(weights)),
          copy(values(bias))};
}

std::vector<py::array> run_backbone(const Backbone& backbone, const Array<float>& images,
                                    bool vnni) {
  const TensorShape image = backbone.image_shape();
  if (images.ndim() != 4 || images.shape(1) != image.channels || images.shape(2) != image.height ||
      images.shape(3) != image.width) {
    throw InputError("the images do not have the size that the network takes");
  }
  const std::vector<TensorShape> shapes = backbone.output_shapes();
  const int count = side(images, 0);
  std::vector<py::array> results;
  std::vector<float*> outputs;
  for (const TensorShape& shape : shapes) {
    Array<float> padded({count, shape.height, shape.width, shape.padded_channels()});
    outputs.push_back(padded.mutable_data());
    results.push_back(padded[py::make_tuple(py::ellipsis(), py::slice(0, shape.channels, 1))]);
  }
  const float* input = images.data();
  const WithoutGil released;
  for (int n = 0; n < count;
       ++n, input += std::size_t(image.channels) * image.height * image.width) {
    backbone.run(input, outputs, vnni);
    for (std::size_t k = 0; k < shapes.size(); ++k)
      outputs[k] += shapes[k].height * shapes[k].row_size();
  }
  return results;
}

void bind_backbone(py::module_& module) {
  using kernels::LayerKind;
  module.attr("HAS_BACKBONE") = kernels::kHasLayers;
  module.def("has_vnni", [] { return has_vnni(current_isa()); });
  py::native_enum<LayerKind>(module, "LayerKind", "enum.Enum")
      .value("stem", LayerKind::stem)
      .value("pointwise", LayerKind::pointwise)
      .value("depthwise", LayerKind::depthwise)
      .value("add", LayerKind::add)
      .value("upsample", LayerKind::upsample)
      .value("max_pool", LayerKind::max_pool)
      .finalize();
  py::class_<LayerSpec>(module, "LayerSpec")
      .def(py::init(&layer_spec), "kind"_a, "inputs"_a, "low"_a, "high"_a, "size"_a, "stride"_a,
           "pads"_a, "weights"_a, "bias"_a);
  py::class_<Backbone>(module, "Backbone")
      .def(py::init([](int channels, int height, int width, const std::vector<LayerSpec>& layers,
                       const std::vector<int>& outputs) {
             return Backbone({height, width, channels}, layers, outputs);
           }),
           "channels"_a, "height"_a, "width"_a, "layers"_a, "outputs"_a)
      .def("run", &run_backbone, "images"_a, "vnni"_a = true,
           "From channels-first images to channels-last maps.");
}

}  // namespace

void bind_image(py::module_& module) {
  bind_backbone(module);
  module.def("sample_region", &sample, py::arg("channels"), py::arg("to_rgb"), py::arg("to_image"),
             py::arg("low"), py::arg("high"), py::arg("black_border"), py::arg("out").noconvert(),
             "Resamples a region of a three-channel image into planar RGB.");
}

}  // namespace anyview::bindings
