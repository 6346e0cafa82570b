#include "arrays.hpp"
#include "descriptors/descriptor.hpp"
#include "descriptors/gram.hpp"
#include "descriptors/relational_channels.hpp"

namespace anyview::bindings {

Record to_record(const py::dict& entries) {
  Record record;
  for (const auto& [name, value] : entries) {
    Record::Entry& entry = record.entries[name.cast<std::string>()];
    const auto store = [&]<class T>(const Array<T>& array) {
      entry = std::vector<T>(array.data(), array.data() + array.size());
    };
    if (py::isinstance<py::list>(value)) {
      entry = value.cast<Record::Texts>();
    } else if (py::isinstance<py::array_t<std::int32_t>>(value)) {
      store(value.cast<Array<std::int32_t>>());
    } else {
      store(value.cast<Array<float>>());
    }
  }
  return record;
}

void bind_descriptors(py::module_& module) {
  py::class_<Descriptor>(module, "Descriptor")
      .def(py::init([](const py::dict& state) { return make_descriptor(to_record(state)); }),
           "state"_a)
      .def_static(
          "of_channels",
          [](const py::dict& state) -> std::unique_ptr<Descriptor> {
            return std::make_unique<RelationalChannels>(to_record(state));
          },
          "state"_a, "One whose features are the paces and the channels of a relational state.")
      .def_property_readonly("size", [](const Descriptor& self) { return self.size(); })
      .def(
          "describe",
          [](const Descriptor& self, const py::tuple& clips, std::size_t threads) {
            const std::vector<Clip> batch = views(clips);
            return filled({batch.size(), self.size()},
                          [&](float* out) { describe(self, batch, out, threads); });
          },
          "clips"_a, "threads"_a);

  module.attr("PACES") = RelationalChannels::kPaces;
  module.attr("STEPS") = kernels::kSteps;

  module.def(
      "round_and_multiply",
      [](py::array_t<float> rows, py::array_t<float, py::array::c_style> gram,
         std::size_t threads) {
        require(rows.ndim() == 2 && rows.strides(0) >= 0 &&
                    (rows.shape(1) < 2 || rows.strides(1) == sizeof(float)) &&
                    gram.size() == rows.shape(0) * rows.shape(0),
                "expected rows of neighbouring values, and room for their products");
        const std::size_t count = rows.shape(0), width = rows.shape(1);
        const FeatureRows view{rows.mutable_data(), count, width, rows.strides(0) / sizeof(float)};
        float* sums = gram.mutable_data();
        const WithoutGil released;
        return round_and_multiply(view, sums, threads);
      },
      "rows"_a.noconvert(), "gram"_a.noconvert(), "threads"_a);

  module.def(
      "linear_scores",
      [](const Array<float>& features, const Array<float>& weights, const Array<float>& bias,
         std::size_t threads) {
        require(features.ndim() == 2 && weights.ndim() == 2 && bias.size() > 0 &&
                    weights.shape(0) == bias.size() && weights.shape(1) == features.shape(1),
                "expected features (clips, n), weights (classes, n) and bias (classes,)");
        const std::size_t clips = features.shape(0), size = features.shape(1), count = bias.size();
        const Machines machines{values(weights), values(bias)};
        return filled({clips, count}, [&](float* out) {
          in_passes(clips, threads, [&](std::size_t first, std::size_t run) {
            machines.score(features.data() + first * size, run, out + first * count);
          });
        });
      },
      "features"_a, "weights"_a, "bias"_a, "threads"_a);
}

}  // namespace anyview::bindings
