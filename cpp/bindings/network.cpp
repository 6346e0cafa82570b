#include "network/network.hpp"

#include <pybind11/native_enum.h>

#include "arrays.hpp"
#include "network/backbone.hpp"

namespace anyview::bindings {
namespace {

/// A network that Python runs, with onnxruntime.
class CalledNetwork : public Network {
 public:
  explicit CalledNetwork(py::function run) : run_(std::move(run)) {}
  ~CalledNetwork() override {
    const py::gil_scoped_acquire held;
    run_ = {};
  }

  void run(std::span<const float> pictures, int side, Outputs& outputs) const override {
    const py::gil_scoped_acquire held;
    const py::ssize_t count = py::ssize_t(pictures.size()) / (3 * side * side);
    const Array<float> borrowed({count, py::ssize_t(3), py::ssize_t(side), py::ssize_t(side)},
                                pictures.data(), py::none());
    const auto results = run_(borrowed).cast<std::vector<Array<float>>>();
    outputs.resize(results.size());
    for (std::size_t k = 0; k < results.size(); ++k) {
      outputs[k].assign(results[k].data(), results[k].data() + results[k].size());
    }
  }

 private:
  py::function run_;
};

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
  const int count = int(images.shape(0));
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

}  // namespace

void bind_network(py::module_& module) {
  py::classh<Network>(module, "Network")
      .def(py::init([](py::function run) -> std::shared_ptr<Network> {
             return std::make_shared<CalledNetwork>(std::move(run));
           }),
           "run"_a, "From a function of (pictures, 3, side, side) that gives a list of arrays.");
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

}  // namespace anyview::bindings
