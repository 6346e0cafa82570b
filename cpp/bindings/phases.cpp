#include "recognition/phases.hpp"

#include "curve_arrays.hpp"
#include "skeleton/repetitions.hpp"

namespace anyview::bindings {
namespace {

/// The channels of the frames of one clip, which is played as a stream would get it.
void write_channels(const FrameChannels& channels, const Descriptor& descriptor, const Clip& given,
                    bool without_legs, float* out) {
  Scratch scratch;
  const Clip clip = descriptor.take(given, scratch);
  const std::size_t width = 3 * descriptor.body.layout_joints;
  Trail trail;
  for (std::size_t k = 0; k < clip.times.size(); ++k, out += 2 * FrameChannels::kCount) {
    if (!descriptor.sees_person(clip.joints.subspan(k * width, width))) {
      std::fill_n(out, 2 * FrameChannels::kCount, std::numeric_limits<float>::quiet_NaN());
      continue;
    }
    const std::size_t count = std::min(k + 1, FrameChannels::kFrames), first = k + 1 - count;
    const Clip recent{clip.joints.subspan(first * width, count * width),
                      clip.times.subspan(first, count),
                      {},
                      clip.up};
    channels.write(recent, without_legs, trail, out);
  }
}

}  // namespace

void bind_phases(py::module_& module) {
  module.attr("PHASES") = Phases::kOrdered;
  module.attr("MAX_CYCLES") = Phases::kMaxCycles;
  module.def(
      "frame_channels",
      [](const py::dict& state, const py::tuple& clips, bool without_legs) {
        const Record record = to_record(state);
        const auto descriptor = make_descriptor(record);
        const FrameChannels channels(record, *descriptor);
        const std::vector<Clip> batch = views(clips);
        std::size_t frames = 0;
        for (const Clip& clip : batch) frames += clip.times.size();
        return filled({frames, 2, FrameChannels::kCount}, [&](float* out) {
          for (const Clip& clip : batch) {
            write_channels(channels, *descriptor, clip, without_legs, out);
            out += clip.times.size() * 2 * FrameChannels::kCount;
          }
        });
      },
      "state"_a, "clips"_a, "without_legs"_a);

  module.def(
      "frame_units",
      [](const Array<float>& channels, const Array<float>& weights, const Array<float>& bias) {
        const std::size_t count = bias.size(),
                          frames = channels.size() / (2 * FrameChannels::kCount);
        require(count > 0 && values(weights).size() == count * FrameChannels::kCount,
                "expected a row of weights for each unit");
        return filled({frames, count}, [&](float* out) {
          FrameUnits(values(weights), values(bias)).activate(channels.data(), frames, out);
        });
      },
      "channels"_a, "weights"_a, "bias"_a);

  module.def(
      "active_ranges",
      [](const Array<float>& joints, const Array<double>& times, double margin) {
        const Curve curve = to_curve(joints, times);
        require(curve.width % 3 == 0, "expected joints of shape (frames, joints, 3)");
        Scratch scratch;
        std::vector<std::pair<double, double>> ranges;
        const auto add = [&](Curve part) {
          part = without_idle_ends(part, margin, scratch);
          ranges.emplace_back(part.times[0], part.times[part.frames - 1]);
        };
        add(curve);
        for (const Curve part : repetitions(curve, scratch)) add(part);
        return ranges;
      },
      "joints"_a, "times"_a, "margin"_a,
      "The seconds of the whole clip without its idle ends, and then those of each repetition.");
}

}  // namespace anyview::bindings
