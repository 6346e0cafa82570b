#include "anyview/count.hpp"

#include "arrays.hpp"
#include "repetition/timekeeper.hpp"

namespace anyview::bindings {
namespace {

using Repetitions = std::vector<std::tuple<double, double, double, float, std::size_t>>;

Repetitions to_tuples(std::span<const Repetition> repetitions) {
  Repetitions tuples;
  for (const auto& [start, end, turn, extent, number] : repetitions) {
    tuples.emplace_back(start, end, turn, extent, number);
  }
  return tuples;
}

std::pair<std::size_t, Repetitions> to_pair(Tally tally) {
  return {tally.count, to_tuples(tally.repetitions)};
}

}  // namespace

void bind_count(py::module_& module) {
  using Optional = std::optional<Array<float>>;
  // A push is too short to give up the GIL for, which also keeps two threads from pushing at once.
  py::class_<Counter>(module, "Counter")
      .def(py::init([](const py::dict& layout, Up up) { return Counter(to_layout(layout), up); }),
           "layout"_a, "up"_a)
      .def(
          "push",
          [](Counter& self, const Optional& joints, double seconds, const Optional& confidence) {
            return to_pair(self.push(values(joints), seconds, values(confidence)));
          },
          "joints"_a, "seconds"_a, "confidence"_a)
      .def("expect_seconds", [](Counter& self) { expect_seconds(self); })
      .def("finish", [](Counter& self) { return to_pair(self.finish()); });

  module.def(
      "count",
      [](const py::dict& record, const HeldClip& clip) {
        const Layout layout = to_layout(record);
        const WithoutGil released;
        std::vector<Repetitions> sets;
        for (const Set& set : count(layout, clip.view)) sets.push_back(to_tuples(set));
        return sets;
      },
      "layout"_a, "clip"_a);
}

}  // namespace anyview::bindings
