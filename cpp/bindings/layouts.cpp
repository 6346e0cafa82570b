#include <algorithm>

#include "arrays.hpp"
#include "descriptors/descriptor.hpp"
#include "layouts/blending.hpp"

namespace anyview::bindings {
namespace {

Points to_points(const Array<float>& points) {
  require(points.ndim() == 3, "expected frames of points");
  const auto size = [&](int axis) { return std::size_t(points.shape(axis)); };
  return {points.data(), size(0), size(1), size(2)};
}

std::pair<Array<float>, std::optional<Array<float>>> blend(
    const Blending& self, const Array<float>& points, const std::optional<Array<float>>& trust) {
  const Points given = to_points(points);
  const std::size_t frames = given.frames, count = given.count, joints = self.joints.size();
  const auto is_given = [&](const Parts& it) { return it.empty() || it.rbegin()->first < count; };
  require(std::ranges::all_of(self.joints, is_given), "a frame has too few points");
  require(!trust || values(trust).size() == frames * count, "expected a confidence for each point");
  Array<float> out({frames, joints, given.width});
  self.apply(given, out.mutable_data());
  if (!trust) return {out, {}};
  Array<float> out_trust({frames, joints});
  self.rate({trust->data(), frames, count, 1}, out_trust.mutable_data());
  return {out, out_trust};
}

}  // namespace

Layout to_layout(const py::dict& record) { return read_layout(to_record(record)); }

void bind_layouts(py::module_& module) {
  py::class_<Blending>(module, "Blending")
      .def(py::init<std::vector<Parts>>(), "joints"_a)
      .def(py::init([](const py::dict& source, const py::dict& target, std::vector<bool> given) {
             return Blending(to_layout(source), to_layout(target), given);
           }),
           "source"_a, "target"_a, "given"_a)
      .def_readonly("joints", &Blending::joints)
      .def("apply", &blend, "points"_a, "confidence"_a);
  module.def(
      "ever_given",
      [](const Array<float>& points) {
        const std::vector<bool> given = ever_given(to_points(points));
        return py::bytes(std::string(given.begin(), given.end()));
      },
      "points"_a);
  module.def("place_joint", &place_joint, "name"_a, "known"_a);
  module.def(
      "common_names", [](const py::dict& it) { return common_names(to_layout(it)); }, "layout"_a);
  module.def(
      "conversion_fault",
      [](const py::dict& a, const py::dict& b) {
        return conversion_fault(to_layout(a), to_layout(b));
      },
      "source"_a, "target"_a);
}

}  // namespace anyview::bindings
