#include "anyview/video.hpp"
#include "frames.hpp"
#include "locked.hpp"
#include "tracking/fingerprint.hpp"
#include "tracking/footage.hpp"
#include "tracking/placing.hpp"
#include "updates.hpp"

namespace anyview::bindings {
namespace {

using SharedEstimator = std::shared_ptr<Estimator>;
using Hands = std::optional<std::shared_ptr<HandReader>>;

py::tuple fields(const Person& person) {
  const std::size_t joints = person.confidence.size();
  return py::make_tuple(person.identity, copied(person.joints, {joints, 3}),
                        copied(person.confidence, {joints}), copied(person.pixels, {joints, 2}));
}

py::tuple fields(const PersonUpdate& each) {
  const auto& [person, update, pose, presence, partner] = each;
  py::object news = py::none();
  if (presence) news = py::make_tuple(int(presence->kind), presence->seen, presence->time);
  return py::make_tuple(person, to_reply(update), pose ? py::object(fields(*pose)) : py::none(),
                        news, partner);
}

constexpr auto to_list = [](const auto& borrowed) {
  py::list all;
  for (const auto& each : borrowed) all.append(fields(each));
  return all;
};

template <class Inner>
py::list push_frame(Locked<Inner>& self, const py::object& given) {
  return self.run([frame = to_frame(given)](Inner& it) { return it.push(frame); }, to_list);
}

py::list trajectories(const Footage& footage) {
  py::list people;
  for (const auto& [times, joints, trust, pixels] : without_gil([&] { return footage.people(); })) {
    const std::size_t frames = times.size(), count = trust.size() / frames;
    people.append(py::make_tuple(Array<double>(py::ssize_t(frames), times.data()),
                                 copied(joints, {frames, count, 3}), copied(trust, {frames, count}),
                                 copied(pixels, {frames, count, 2})));
  }
  return people;
}

Array<float> place_in_room(const py::dict& layout, const Array<float>& given,
                           const Array<float>& pixels, const Array<float>& confidence,
                           const Array<double>& times, int width, int height,
                           double field_of_view) {
  const Build build(to_layout(layout));
  std::vector<Vector> joints = elements<Vector>(given);
  const std::vector<Point> points = elements<Point>(pixels);
  const std::size_t count = build.joints, frames = std::size_t(times.size());
  require(joints.size() == frames * count && points.size() == joints.size() &&
              values(confidence).size() == joints.size(),
          "expected pixels and a confidence for each joint of each frame");
  Placer placer(build);
  for (std::size_t k = 0; k < frames; ++k) {
    const Seen seen{std::span(joints).subspan(k * count, count),
                    std::span(points).subspan(k * count, count),
                    values(confidence).subspan(k * count, count)};
    placer.place(seen, times.data()[k], width, height, Lens(field_of_view));
  }
  return copied(joints, {frames, count, 3});
}

void bind_files(py::module_& module) {
  module.attr("POSE_FINGERPRINT") = kPoseFingerprint;
  const auto with_frame = [](void (Footage::*push)(const Frame&)) {
    return [push](Footage& self, const py::object& given) {
      const Frame frame = to_frame(given);
      const WithoutGil released;
      (self.*push)(frame);
    };
  };
  py::class_<Footage>(module, "Footage")
      .def(py::init([](SharedEstimator estimator, Hands hands, bool main_only, double stretch) {
             return new Footage(estimator, hands.value_or(nullptr), main_only, stretch);
           }),
           "estimator"_a, "hands"_a, "main_only"_a, "stretch"_a)
      .def("__len__", &Footage::size)
      .def("push", with_frame(&Footage::push), "frame"_a)
      .def("push_photo", with_frame(&Footage::push_photo), "photo"_a)
      .def("append", &Footage::append, "next"_a)
      .def("people", &trajectories);
  module.def(
      "checked_field_of_view", [](std::optional<double> degrees) { return Lens(degrees).degrees; },
      "degrees"_a);
  module.def("place_in_room", &place_in_room, "layout"_a, "joints"_a, "pixels"_a, "confidence"_a,
             "times"_a, "width"_a, "height"_a, "field_of_view"_a);
}

}  // namespace

void bind_tracking(py::module_& module) {
  bind_files(module);
  using Tracking = Locked<LiveTracker>;
  py::class_<Tracking>(module, "LiveTracker")
      .def(py::init(
               [](SharedEstimator estimator, Hands hands, std::size_t max_people, double max_fps) {
                 return new Tracking{{estimator, hands.value_or(nullptr), max_people, max_fps}};
               }),
           "estimator"_a, "hands"_a, "max_people"_a, "max_fps"_a)
      .def_property_readonly("seconds",
                             [](Tracking& self) { return self.run(&LiveTracker::seconds); })
      .def("push", &push_frame<LiveTracker>, "frame"_a)
      .def("reset", [](Tracking& self) { self.run(&LiveTracker::reset); });

  using Watching = Locked<VideoStream>;
  py::class_<Watching>(module, "VideoStream")
      .def(py::init([](const Model& model, Tracking& tracker, double field_of_view) {
             return new Watching{{model, std::move(tracker.inner), field_of_view}};
           }),
           "model"_a, "tracker"_a, "field_of_view"_a,
           "It takes over the tracker, which must not be used again.")
      .def("push", &push_frame<VideoStream>, "frame"_a)
      .def("finish", [](Watching& self) { return self.run(&VideoStream::finish, to_list); });
}

}  // namespace anyview::bindings
