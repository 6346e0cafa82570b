#include "anyview/stream.hpp"

#include "arrays.hpp"
#include "locked.hpp"
#include "repetition/timekeeper.hpp"
#include "streams/joined.hpp"
#include "updates.hpp"

namespace anyview::bindings {
namespace {

/// All but `push`, which differs.
template <class Kind>
py::class_<Locked<Kind>> bind_kind(py::module_& module, const char* name) {
  using Self = Locked<Kind>;
  return py::class_<Self>(module, name)
      .def(py::init([](const Model& model, Up up) { return new Self{Kind(model, up)}; }), "model"_a,
           "up"_a)
      .def("expect_seconds", [](Self& self) { expect_seconds(self.inner); })
      .def("finish", [](Self& self) { return self.run(&Kind::finish, to_reply); });
}

template <class Find>
std::vector<Span> spans_in(Find find) {
  const WithoutGil released;
  std::vector<Span> spans;
  for (const Segment& found : find()) spans.push_back(to_span(found));
  return spans;
}

}  // namespace

void bind_stream(py::module_& module) {
  using Optional = std::optional<Array<float>>;
  bind_kind<Stream>(module, "Stream")
      .def(
          "push",
          [](Locked<Stream>& self, const Optional& joints, double seconds,
             const Optional& confidence) {
            return self.run(
                [&](Stream& it) { return it.push(values(joints), seconds, values(confidence)); },
                to_reply);
          },
          "joints"_a, "seconds"_a, "confidence"_a);

  using Given = std::pair<Optional, Optional>;
  bind_kind<PairStream>(module, "PairStream")
      .def(
          "push",
          [](Locked<PairStream>& self, const Given& a, const Given& b, double seconds) {
            const Skeleton first{values(a.first), values(a.second)},
                second{values(b.first), values(b.second)};
            return self.run([&](PairStream& it) { return it.push(first, second, seconds); },
                            to_reply);
          },
          "first"_a, "second"_a, "seconds"_a);

  module.def(
      "segment",
      [](const Model& model, const HeldClip& clip, std::size_t people) {
        require(people == 1 || people == 2, "a frame holds one or two people");
        return spans_in([&, view = clip.view] { return segment_joined(model, view, people); });
      },
      "model"_a, "clip"_a, "people"_a = 1, "The frames of two people come joined.");
  module.def(
      "segment_scene",
      [](const Model& model, const HeldClip& first, const HeldClip& second) {
        return spans_in(
            [&, scene = Scene{first.view, second.view}] { return segment(model, scene); });
      },
      "model"_a, "first"_a, "second"_a);
}

}  // namespace anyview::bindings
