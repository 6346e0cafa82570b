#include "anyview/stream.hpp"

#include <mutex>

#include "arrays.hpp"

namespace anyview::bindings {
namespace {

using Span = std::tuple<double, double, std::size_t, float>;
using Events = std::vector<std::tuple<int, Span, double>>;
using Reply = std::tuple<int, std::size_t, float, Events, std::optional<float>>;

Span to_span(const Segment& segment) {
  return {segment.start, segment.end, segment.index, segment.score};
}

/// With the GIL released, only a lock keeps two Python threads from pushing at once.
struct LockedStream {
  LockedStream(const Model& model, Up up) : stream(model, up) {}

  template <class Call>
  Reply run(Call call) {
    const WithoutGil released;
    const std::lock_guard lock(mutex);
    const Update update = call();
    Reply reply{int(update.status), update.action.index, update.action.score, {}, update.progress};
    for (const Event& event : update.events) {
      std::get<3>(reply).emplace_back(int(event.kind), to_span(event.segment), event.time);
    }
    return reply;
  }

  Stream stream;
  std::mutex mutex;
};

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
      .def("finish",
           [](LockedStream& self) { return self.run([&] { return self.stream.finish(); }); });

  module.def(
      "segment",
      [](const Model& model, const HeldClip& clip) {
        const WithoutGil released;
        std::vector<Span> spans;
        for (const Segment& found : segment(model, clip.view())) spans.push_back(to_span(found));
        return spans;
      },
      "model"_a, "clip"_a);
}

}  // namespace anyview::bindings
