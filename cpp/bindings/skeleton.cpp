#include <pybind11/native_enum.h>

#include <algorithm>

#include "curve_arrays.hpp"
#include "descriptors/descriptor.hpp"
#include "skeleton/clean.hpp"
#include "skeleton/depth.hpp"
#include "skeleton/gaps.hpp"
#include "skeleton/hands.hpp"
#include "skeleton/leading_hand.hpp"
#include "skeleton/lost_joints.hpp"
#include "skeleton/pair.hpp"
#include "skeleton/pose.hpp"
#include "skeleton/posture.hpp"
#include "skeleton/sight.hpp"

namespace anyview::bindings {
namespace {

template <Curve (*stage)(Curve, const Body&, float*)>
Array<float> turn(const Body& body, const Array<float>& joints) {
  const Curve curve = to_skeletons(joints, body.size());
  return filled(shape_of(joints), [&](float* out) { stage(curve, body, out); });
}

}  // namespace

void bind_skeleton(py::module_& module) {
  py::native_enum<Up>(module, "Up", "enum.Enum")
      .value("unknown", Up::unknown)
      .value("x", Up::x)
      .value("y", Up::y)
      .value("z", Up::z)
      .value("minus_x", Up::minus_x)
      .value("minus_y", Up::minus_y)
      .value("minus_z", Up::minus_z)
      .finalize();

  py::native_enum<ThirdColumn>(module, "ThirdColumn", "enum.Enum")
      .value("depth", ThirdColumn::depth)
      .value("confidence", ThirdColumn::confidence)
      .value("useless", ThirdColumn::useless)
      .finalize();

  py::class_<HeldClip>(module, "Clip")
      .def(py::init([](Array<float> joints, Array<double> times,
                       std::optional<Array<float>> confidence, Up up, bool sparse, bool has_depth,
                       std::size_t count) {
             Clip view{values(joints), values(times), values(confidence), up, sparse, has_depth};
             validate(view, count);
             view.sparse = true;  // Its times need not be judged at each use.
             return HeldClip{joints, times, confidence, view};
           }),
           "joints"_a, "times"_a, "confidence"_a, "up"_a, "sparse"_a, "has_depth"_a,
           "joint_count"_a);

  py::class_<Body>(module, "Body")
      .def(py::init([](const py::dict& layout) { return Body(to_layout(layout)); }), "layout"_a)
      .def_readonly("names", &Body::names)
      .def_readonly("parents", &Body::parents)
      .def_readonly("mirror", &Body::mirror)
      .def_readonly("hands", &Body::hands)
      .def_property_readonly("corners",
                             [](const Body& body) {
                               const auto [a, b, c, d] = body.torso;
                               return std::array{a, b, c, d};
                             })
      .def_property_readonly("below_hips",
                             [](const Body& body) {
                               return std::vector(body.below_hips().begin(),
                                                  body.below_hips().end());
                             })
      .def(
          "shows",
          [](const Body& body, const HeldClip& clip, const std::vector<int>& part) {
            for (const int joint : part) require(std::size_t(joint) < body.size(), "no such joint");
            validate_sizes(clip.view, body.layout_joints);
            return shows(clip.view, body, part);
          },
          "clip"_a, "part"_a)
      .def(
          "seen_shares",
          [](const Body& body, const HeldClip& held) {
            const Clip clip = held.view;
            validate_sizes(clip, body.layout_joints);
            return filled({body.size()}, [&](float* out) {
              for (int joint = 0; joint < int(body.size()); ++joint) {
                std::size_t seen = 0;
                for (std::size_t k = 0; k < clip.times.size(); ++k)
                  seen += is_seen(clip, k, body, joint);
                out[joint] = float(seen) / float(clip.times.size());
              }
            });
          },
          "clip"_a)
      .def(
          "posture",
          [](const Body& body, const HeldClip& clip) {
            Scratch scratch;
            return posture_of(clean(clip.view, body, {}, scratch), body, clip.view.up);
          },
          "clip"_a)
      .def(
          "first_pose",
          [](const Body& body, const HeldClip& clip, const Array<float>& rest_bones) {
            require(values(rest_bones).size() == body.width(),
                    "expected a rest bone for each joint");
            Scratch scratch;
            const Curve curve = clean(clip.view, body, {0, values(rest_bones)}, scratch);
            return Array<float>(std::vector{body.size(), std::size_t{3}}, curve.rows);
          },
          "clip"_a, "rest_bones"_a)
      .def(
          "torsos_apart",
          [](const Body& body, const Array<float>& first, const Array<float>& second) {
            const Curve a = to_skeletons(first, body.layout_joints),
                        b = to_skeletons(second, body.layout_joints);
            require(a.frames == b.frames, "expected as many frames of each person");
            return filled({a.frames}, [&](float* out) {
              for (std::size_t row = 0; row < a.size(); row += a.width) {
                *out++ = torsos_apart(a.rows + row, body, b.rows + row, body);
              }
            });
          },
          "first"_a, "second"_a)
      .def("align", &turn<align>, "joints"_a)
      .def("face_front", &turn<face_front>, "joints"_a)
      .def(
          "mark_lost",
          [](const Body& body, const Array<float>& joints) {
            to_skeletons(joints, body.layout_joints);
            return filled(shape_of(joints), [&, given = values(joints)](float* out) {
              Scratch scratch;
              std::ranges::copy(mark_lost_joints(given, body, scratch), out);
            });
          },
          "joints"_a)
      .def(
          "third_column",
          [](const Body& body, const Array<float>& joints, Up up) {
            return third_column(values(joints), body, up);
          },
          "joints"_a, "up"_a)
      .def(
          "select",
          [](const Body& body, const Array<float>& joints) {
            const Curve curve = to_skeletons(joints, body.layout_joints);
            return filled({curve.frames, body.size(), 3}, [&](float* out) {
              for (std::size_t k = 0; k < curve.frames; ++k) {
                select_body(curve.rows + k * curve.width, body, out + k * body.width());
              }
            });
          },
          "joints"_a)
      .def(
          "normalise",
          [](const Body& body, const Array<float>& joints, const Array<float>& lengths) {
            const Curve curve = to_skeletons(joints, body.size());
            require(values(lengths).size() == body.size(), "expected one length for each joint");
            return filled(shape_of(joints),
                          [&](float* out) { normalise(curve, body, values(lengths), out); });
          },
          "joints"_a, "lengths"_a)
      .def(
          "clean",
          [](const Body& body, const HeldClip& clip, float min_confidence, bool weighs_hands) {
            Scratch scratch;
            const Curve curve = [&, view = clip.view] {
              const WithoutGil released;
              return clean(view, body,
                           {.min_confidence = min_confidence, .weighs_hands = weighs_hands},
                           scratch);
            }();
            return std::pair(
                Array<float>(std::vector{curve.frames, body.size(), std::size_t{3}}, curve.rows),
                Array<double>(py::ssize_t(curve.frames), curve.times));
          },
          "clip"_a, "min_confidence"_a, py::kw_only(), "weighs_hands"_a = false)
      .def(
          "measure",
          [](const Body& body, const py::tuple& clips, std::size_t threads) {
            const std::vector<Clip> batch = views(clips);
            const WithoutGil released;
            const Reference reference = measure_reference(batch, body, threads);
            return std::pair(reference.bone_lengths, reference.rest_bones);
          },
          "clips"_a, "threads"_a);

  module.attr("HAND_GAIN") = kHandGain;
  py::class_<LeadingHand>(module, "LeadingHand")
      .def(py::init<const Body&>(), "body"_a, py::keep_alive<1, 2>())
      .def(
          "take",
          [](LeadingHand& self, const Array<float>& joints, const Array<double>& times,
             const std::optional<Array<float>>& confidence, Up up) {
            const Clip clip{values(joints), values(times), values(confidence), up, /*sparse=*/true};
            validate(clip, self.layout_joints());
            const std::size_t frames = clip.times.size(), count = kHandJoints;
            Array<float> hand(std::vector{frames, count, std::size_t{3}});
            Array<float> trust(std::vector{frames, count});
            for (std::size_t k = 0; k < frames; ++k) {
              self.take(clip, k, hand.mutable_data(k), trust.mutable_data(k));
            }
            return std::pair(hand, trust);
          },
          "joints"_a, "times"_a, "confidence"_a, "up"_a,
          "The next frames' hand, and its confidence.");

  module.def(
      "are_seconds", [](const Array<double>& times) { return Steps(values(times)).are_seconds(); },
      "times"_a);
  module.def(
      "bridge_gaps",
      [](const Array<float>& joints, const Array<double>& times, double max_gap) {
        require(joints.ndim() == 3 && joints.shape(2) == 3,
                "expected joints of shape (frames, joints, 3)");
        const Curve curve = to_curve(joints, times);
        return filled(shape_of(joints), [&](float* out) { bridge_gaps(curve, max_gap, out); });
      },
      "joints"_a, "times"_a, "max_gap"_a);
}

}  // namespace anyview::bindings
