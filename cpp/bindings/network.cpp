#include "network/network.hpp"

#include <pybind11/stl/filesystem.h>

#include "anyview/pose_networks.hpp"
#include "arrays.hpp"
#include "network/native_network.hpp"
#include "storage/model_file.hpp"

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

NativeNetwork native_network(const py::bytes& data, bool vnni) {
  const std::string_view bytes = data;
  const WithoutGil released;
  Record record = decode(bytes, kWeightsFile);
  return NativeNetwork(Graph(record, ""), vnni);
}

std::vector<Array<float>> run_native(const NativeNetwork& network, const Array<float>& pictures) {
  require(pictures.ndim() == 4, "pictures must have the shape (batch, 3, rows, columns)");
  const TensorShape shape{int(pictures.shape(2)), int(pictures.shape(3)), int(pictures.shape(1))};
  Network::Outputs outputs;
  {
    const WithoutGil released;
    network.run(values(pictures), shape, outputs);
  }
  std::vector<Array<float>> results;
  for (const Graph::Output& layout : network.output_layouts()) {
    std::vector<std::size_t> sizes = layout.shape;
    sizes.insert(sizes.begin(), std::size_t(pictures.shape(0)));
    results.emplace_back(sizes, outputs[results.size()].data());
  }
  return results;
}

py::bytes encode_weights(const py::dict& entries) {
  Record record = to_record(entries);
  record.version = kWeightsFile.newest_version;
  return encode(record, kWeightsFile);
}

}  // namespace

void bind_network(py::module_& module) {
  py::classh<Network>(module, "Network")
      .def(py::init([](py::function run) -> std::shared_ptr<Network> {
             return std::make_shared<CalledNetwork>(std::move(run));
           }),
           "run"_a, "From a function of (pictures, 3, side, side) that gives a list of arrays.");
  module.attr("HAS_BACKBONE") = kernels::kHasLayers;
  module.def("has_vnni", [] { return has_vnni(current_isa()); });
  module.def("encode_weights", &encode_weights, "record"_a);
  py::classh<NativeNetwork, Network>(module, "NativeNetwork")
      .def(py::init(&native_network), "data"_a, "vnni"_a = true,
           "From the encoded record of one network.")
      .def("run", &run_native, "pictures"_a);
  py::class_<PoseNetworks>(module, "PoseNetworks")
      .def_static("load", &PoseNetworks::load, "path"_a, py::call_guard<WithoutGil>())
      .def_static(
          "from_bytes", [](const py::bytes& bytes) { return PoseNetworks::from_bytes(bytes); },
          "data"_a)
      .def("detector", &PoseNetworks::detector)
      .def("landmarks", &PoseNetworks::landmarks)
      .def("hand", &PoseNetworks::hand)
      .def("palm", &PoseNetworks::palm);
}

}  // namespace anyview::bindings
