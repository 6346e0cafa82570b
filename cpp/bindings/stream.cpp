#include "anyview/stream.hpp"

#include <mutex>

#include "arrays.hpp"
#include "repetition/timekeeper.hpp"
#include "streams/joined.hpp"
#include "updates.hpp"

namespace anyview::bindings {
namespace {

/// With the GIL released, only a lock keeps two Python threads from pushing at once.
template <class Kind>
struct Locked {
  Locked(const Model& model, Up up) : stream(model, up) {}

  template <class Call>
  Reply run(Call call) {
    const WithoutGil released;
    const std::lock_guard lock(mutex);
    return to_reply(call());
  }

  Kind stream;
  std::mutex mutex;
};

using LockedStream = Locked<Stream>;
using LockedPairStream = Locked<PairStream>;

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
  py::class_<LockedStream>(module, "Stream")
      .def(py::init<const Model&, Up>(), "model"_a, "up"_a)
      .def(
          "push",
          [](LockedStream& self, const Optional& joints, double seconds,
             const Optional& confidence) {
            return self.run(
                [&] { return self.stream.push(values(joints), seconds, values(confidence)); });
          },
          "joints"_a, "seconds"_a, "confidence"_a)
      .def("expect_seconds", [](LockedStream& self) { expect_seconds(self.stream); })
      .def("finish",
           [](LockedStream& self) { return self.run([&] { return self.stream.finish(); }); });

  using Given = std::pair<Optional, Optional>;
  py::class_<LockedPairStream>(module, "PairStream")
      .def(py::init<const Model&, Up>(), "model"_a, "up"_a)
      .def(
          "push",
          [](LockedPairStream& self, const Given& a, const Given& b, double seconds) {
            const Skeleton first{values(a.first), values(a.second)},
                second{values(b.first), values(b.second)};
            return self.run([&] { return self.stream.push(first, second, seconds); });
          },
          "first"_a, "second"_a, "seconds"_a)
      .def("expect_seconds", [](LockedPairStream& self) { expect_seconds(self.stream); })
      .def("finish",
           [](LockedPairStream& self) { return self.run([&] { return self.stream.finish(); }); });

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
