#include "anyview/model.hpp"

#include <pybind11/stl/filesystem.h>

#include <climits>

#include "arrays.hpp"
#include "recognition/examination.hpp"

namespace anyview::bindings {
namespace {

/// Calls `use` with one person's clip, or with the scene of two.
template <class Use>
auto with_people(const py::tuple& people, Use use) {
  const std::vector<Clip> clips = views(people);
  require(clips.size() == 1 || clips.size() == 2, "expected the clips of one or two people");
  const WithoutGil released;
  return clips.size() == 1 ? use(clips[0]) : use(Scene{clips[0], clips[1]});
}

/// Each clip's closest label and its score, as a head gives them from these rows.
auto decide(const Array<float>& margins, const Array<float>& log_odds, const Array<float>& postures,
            const Array<float>& limits) {
  require(margins.ndim() == 2 && margins.size() > 0, "expected clips x classes");
  const auto clips = std::size_t(margins.shape(0)), classes = std::size_t(margins.shape(1));
  require(log_odds.size() == margins.size() &&
              values(postures).size() == clips * Posture().size() &&
              (limits.size() == 0 || values(limits).size() == 4 * classes),
          "expected as many log-odds, a posture a clip, and four limits or none a class");
  std::pair<std::vector<std::size_t>, std::vector<float>> verdicts;
  for (std::size_t clip = 0; clip < clips; ++clip) {
    Posture posture;
    std::copy_n(postures.data() + clip * posture.size(), posture.size(), posture.begin());
    const auto weighed = [&](const Array<float>& all) {
      std::vector<float> row(all.data() + clip * classes, all.data() + (clip + 1) * classes);
      weigh_posture(posture, values(limits), row);
      return row;
    };
    const std::vector<float> odds = weighed(log_odds);
    const auto [best, rival] = leaders(weighed(margins));
    verdicts.first.push_back(best);
    verdicts.second.push_back(probability(odds[best], rival == best ? kNoRival : odds[rival]));
  }
  return verdicts;
}

void bind_examination(py::module_& module) {
  py::class_<Opinion>(module, "Opinion")
      .def_readonly("log_odds", &Opinion::log_odds)
      .def_readonly("score", &Opinion::score)
      .def_readonly("decidable", &Opinion::decidable);

  py::class_<Examination>(module, "Examination")
      .def(py::init([](const Model& model, const py::tuple& people) {
             return with_people(people, [&](const auto& it) { return Examination(model, it); });
           }),
           "model"_a, "people"_a)
      .def_property_readonly("first_label", &Examination::first_label)
      .def_property_readonly(
          "points",
          [](const Examination& self) {
            const Curve curve = self.curve();
            return Array<float>(std::vector{curve.frames, curve.width / 3, std::size_t{3}},
                                curve.rows);
          },
          "The clean frames. Each ends with the body joints of everybody in turn.")
      .def_property_readonly("times",
                             [](const Examination& self) {
                               const Curve curve = self.curve();
                               return Array<double>(py::ssize_t(curve.frames), curve.times);
                             })
      .def(
          "floats",
          [](const Examination& self, const std::string& name) {
            return self.head().record.floats(name);
          },
          "name"_a, "An entry of the head that judges.")
      .def_property_readonly("hidden_joints",
                             [](const Examination& self) {
                               return self.head().record.integers("hidden_joints",
                                                                  Record::kAnyCount, 0, INT_MAX);
                             })
      .def(
          "opinions",
          [](const Examination& self, const Array<float>& points) {
            const std::span rows = values(points);
            const WithoutGil released;
            return self.opinions(rows);
          },
          "points"_a);
}

}  // namespace

void bind_model(py::module_& module) {
  py::class_<Model>(module, "Model")
      .def(py::init([](const py::dict& record) { return Model::from_record(to_record(record)); }),
           "record"_a)
      .def_static("load", &Model::load, "path"_a, py::call_guard<WithoutGil>())
      .def_static(
          "from_bytes", [](const py::bytes& bytes) { return Model::from_bytes(bytes); }, "data"_a)
      .def("to_bytes", [](const Model& self) { return py::bytes(self.to_bytes()); })
      .def_property_readonly("dimensions", [](const Model& self) { return self.dimensions(); })
      .def_property_readonly("labels", [](const Model& self) { return self.labels(); })
      .def(
          "knows", [](const Model& self, std::size_t people) { return self.knows(people); },
          "people"_a)
      .def(
          "require_usable",
          [](const Model& self, std::size_t people) { self.require_usable(people); }, "people"_a)
      .def_property_readonly("kinds",
                             [](const Model& self) {
                               std::vector<std::string> kinds;
                               for (const Heads& heads : self.data().heads) {
                                 for (std::size_t label = 0;
                                      !heads.list.empty() && label < heads.list[0].labels.size();
                                      ++label) {
                                   const Phases& phases = heads.list[0].phases;
                                   kinds.push_back(phases.lasts(label)     ? "held"
                                                   : phases.one_way(label) ? "single"
                                                                           : "counted");
                                 }
                               }
                               return kinds;
                             })
      .def_property_readonly("threshold", [](const Model& self) { return self.threshold(); })
      .def(
          "with_threshold",
          [](const Model& self, float threshold) { return self.with_threshold(threshold); },
          "threshold"_a)
      .def(
          "texts",
          [](const Model& self, const std::string& name) { return self.data().record.texts(name); },
          "name"_a)
      .def(
          "floats",
          [](const Model& self, std::size_t people, const std::string& name) {
            return self.data().heads_for(people).list[0].record.floats(name);
          },
          "people"_a, "name"_a, "An entry of the first head for so many people.")
      .def(
          "recognize",
          [](const Model& self, const HeldClip& clip) {
            const Clip view = clip.view;
            const WithoutGil released;
            const Result result = self.recognize(view);
            return std::tuple(int(result.status), result.closest, result.score);
          },
          "clip"_a)
      .def(
          "recognize_scene",
          [](const Model& self, const HeldClip& first, const HeldClip& second) {
            const Scene scene{first.view, second.view};
            const WithoutGil released;
            const Result result = self.recognize(scene);
            return std::tuple(int(result.status), result.closest, result.score);
          },
          "first"_a, "second"_a)
      .def(
          "scores",
          [](const Model& self, const py::tuple& people) {
            std::vector<float> scores(self.labels().size());
            const Result result =
                with_people(people, [&](const auto& it) { return self.recognize(it, scores); });
            return std::pair(result.closest, scores);
          },
          "people"_a, "The closest label, and the score of each.")
      .def(
          "scene_margins",
          [](const Model& self, const py::tuple& people, std::size_t threads) {
            const std::vector<Clip> clips = views(people);
            std::vector<Scene> batch;
            for (std::size_t i = 1; i < clips.size(); i += 2)
              batch.push_back({clips[i - 1], clips[i]});
            const std::size_t classes = self.labels().size();
            return filled({batch.size(), classes}, [&](float* out) {
              self.margins(batch, {out, batch.size() * classes}, threads);
            });
          },
          "people"_a, "threads"_a)
      .def(
          "margins",
          [](const Model& self, const py::tuple& clips, std::size_t threads) {
            const std::vector<Clip> batch = views(clips);
            const std::size_t classes = self.labels().size();
            return filled({batch.size(), classes}, [&](float* out) {
              self.margins(batch, {out, batch.size() * classes}, threads);
            });
          },
          "clips"_a, "threads"_a);

  bind_examination(module);

  module.def("decide", &decide, "margins"_a, "log_odds"_a, "postures"_a, "limits"_a);
}

}  // namespace anyview::bindings
