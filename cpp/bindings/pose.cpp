#include <algorithm>

#include "frames.hpp"
#include "pose/blazepose.hpp"
#include "pose/hand_reader.hpp"

namespace anyview::bindings {
namespace {

using PoseFields =
    std::tuple<Array<float>, Array<float>, Array<float>, Square, float, std::optional<float>>;
using DetectionFields = std::pair<Square, float>;

/// An estimator that is written in Python.
class CalledEstimator : public Estimator {
 public:
  CalledEstimator(const py::dict& joints, Filters steadying, bool smoothed, py::function estimating,
                  py::function detecting)
      : Estimator(to_layout(joints), steadying, smoothed),
        estimate_(std::move(estimating)),
        detect_(std::move(detecting)) {}
  ~CalledEstimator() override {
    const py::gil_scoped_acquire held;
    estimate_ = detect_ = {};
  }

  std::vector<Pose> estimate(const Frame& frame, std::span<const Region> regions) const override {
    const py::gil_scoped_acquire held;
    std::vector<Square> squares(regions.size());
    std::ranges::transform(regions, squares.begin(), to_square);
    std::vector<Pose> poses;
    for (const auto& [joints, trust, pixels, square, presence, misfit] :
         call<PoseFields>(estimate_, frame, squares)) {
      const auto count = py::ssize_t(layout.names.size());
      if (joints.size() != 3 * count || trust.size() != count || pixels.size() != 2 * count) {
        throw SetupError("the estimator's poses do not have the joints of its layout");
      }
      poses.push_back({elements<Vector>(joints), elements<float>(trust), elements<Point>(pixels),
                       to_region(square), presence, misfit});
    }
    if (poses.size() != regions.size())
      throw SetupError("an estimator must give a pose for each region");
    return poses;
  }

  std::vector<Detection> detect(const Frame& frame, const Region& view) const override {
    const py::gil_scoped_acquire held;
    std::vector<Detection> found;
    for (const auto& [square, score] : call<DetectionFields>(detect_, frame, to_square(view))) {
      found.push_back({to_region(square), score});
    }
    return found;
  }

 private:
  template <class Fields, class Where>
  static std::vector<Fields> call(const py::function& method, const Frame& frame,
                                  const Where& where) {
    const py::object given = method(py::handle(static_cast<PyObject*>(frame.owner)), where);
    try {
      return given.cast<std::vector<Fields>>();
    } catch (const py::cast_error&) {
      throw SetupError("an estimator must give a list of Poses, or of Detections");
    }
  }

  py::function estimate_, detect_;
};

std::vector<PoseFields> estimate_poses(const Estimator& self, const py::object& given,
                                       const std::vector<Square>& squares) {
  std::vector<Region> regions(squares.size());
  std::ranges::transform(squares, regions.begin(), to_region);
  std::vector<PoseFields> poses;
  const std::size_t count = self.layout.names.size();
  for (const Pose& pose :
       without_gil([&, frame = to_frame(given)] { return self.estimate(frame, regions); })) {
    poses.emplace_back(copied(pose.joints, {count, 3}), copied(pose.confidence, {count}),
                       copied(pose.pixels, {count, 2}), to_square(pose.region), pose.presence,
                       pose.misfit);
  }
  return poses;
}

std::vector<DetectionFields> detect_people(const Estimator& self, const py::object& given,
                                           const Square& view) {
  const Frame frame = to_frame(given);
  const WithoutGil released;
  std::vector<DetectionFields> found;
  for (const auto& [region, score] : self.detect(frame, to_region(view))) {
    found.emplace_back(to_square(region), score);
  }
  return found;
}

void bind_regions(py::module_& module) {
  module.def(
      "region_to_frame", [](const Square& it, int size) { return to_region(it).to_image(size); },
      "region"_a, "size"_a);
  module.def(
      "region_distance",
      [](const Square& a, const Square& b) { return to_region(a).distance(to_region(b)); },
      "region"_a, "other"_a);
  module.def(
      "region_upright",
      [](const Square& it, const Array<float>& joints) {
        std::vector<Vector> turned = elements<Vector>(joints);
        for (Vector& joint : turned) joint = to_region(it).upright(joint);
        return copied(turned, {turned.size(), 3});
      },
      "region"_a, "joints"_a);
}

}  // namespace

void bind_pose(py::module_& module) {
  bind_regions(module);
  py::class_<OneEuro>(module, "OneEuro")
      .def(py::init<double, double, double>(), "min_cutoff"_a, "beta"_a, "speed_cutoff"_a = 1.0);
  using Filter = std::optional<OneEuro>;
  py::class_<Filters>(module, "Filters", "How a model's output is steadied over time.")
      .def(py::init<Filter, Filter, Filter>(), "joints"_a = py::none(), "pixels"_a = py::none(),
           "region"_a = py::none());

  py::classh<Estimator>(module, "Estimator")
      .def(py::init([](const py::dict& layout, Filters filters, bool smooth, py::function estimate,
                       py::function detect) -> std::shared_ptr<Estimator> {
             return std::make_shared<CalledEstimator>(layout, filters, smooth, estimate, detect);
           }),
           "layout"_a, "filters"_a, "smooth"_a, "estimate"_a, "detect"_a)
      .def("estimate", &estimate_poses, "frame"_a, "regions"_a)
      .def("detect", &detect_people, "frame"_a, "view"_a);
  using Shared = std::shared_ptr<Network>;
  py::classh<BlazePose, Estimator>(module, "BlazePose")
      .def(py::init<Shared, Shared, bool, std::string>(), "detector"_a, "landmarks"_a, "smooth"_a,
           "name"_a)
      .def_static("filters", [] { return BlazePose::kFilters; });
  py::classh<HandReader>(module, "HandReader")
      .def(py::init<Shared, Shared>(), "palms"_a, "landmarks"_a);
  module.def(
      "has_fingers", [](const py::dict& it) { return has_fingers(to_layout(it)); }, "layout"_a);
}

}  // namespace anyview::bindings
