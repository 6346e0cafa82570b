#include "recognition/phases.hpp"

#include "curve_arrays.hpp"
#include "skeleton/repetitions.hpp"
#include "streams/doubts.hpp"

namespace anyview::bindings {
namespace {

/// Plays a clip as a stream would get it. Writes the channels of the `wanted` frames, or NaN.
float* write_channels(const FrameChannels& channels, const Descriptor& descriptor,
                      const Clip& given, const bool* wanted, float* out) {
  Scratch scratch;
  const Clip clip = descriptor.take(given, scratch);
  const Scratch::Mark start = scratch.mark();
  const std::size_t width = 3 * descriptor.frame_joints(),
                    size = channels.images() * channels.size();
  Trail trail(channels.trail_width());
  for (std::size_t k = 0; k < clip.times.size(); out += size * wanted[k++], scratch.rewind(start)) {
    if (!descriptor.sees_people(clip.joints.subspan(k * width, width))) {
      std::fill_n(out, size * wanted[k], std::numeric_limits<float>::quiet_NaN());
      continue;
    }
    const std::size_t count = std::min(k + 1, FrameChannels::kFrames), first = k + 1 - count;
    const Clip recent{clip.joints.subspan(first * width, count * width),
                      clip.times.subspan(first, count),
                      {},
                      clip.up};
    channels.follow(recent, trail, scratch);
    if (wanted[k]) channels.write(trail, clip.up, out, scratch);
  }
  return out;
}

Curve to_body(const Array<float>& joints, const Array<double>& times) {
  const Curve curve = to_curve(joints, times);
  require(curve.width % 3 == 0, "expected joints of shape (frames, joints, 3)");
  return curve;
}

}  // namespace

void bind_phases(py::module_& module) {
  module.attr("PHASES") = Phases::kOrdered;
  module.attr("FAR") = Phases::kFar;
  module.attr("DOUBTS") = Doubts::fitted();
  module.attr("MAX_CYCLES") = Phases::kMaxCycles;
  module.def(
      "frame_channels",
      [](const py::dict& state, const py::tuple& clips, const Array<bool>& wanted) {
        const Record record = to_record(state);
        const auto descriptor = make_descriptor(record);
        const FrameChannels channels(record, *descriptor);
        const std::vector<Clip> batch = views(clips);
        std::size_t frames = 0;
        for (const Clip& clip : batch) frames += clip.times.size();
        require(values(wanted).size() == frames, "expected a flag for each frame");
        const std::size_t count = std::ranges::count(values(wanted), true);
        return filled({count, channels.images(), channels.size()},
                      [&, flags = wanted.data()](float* out) mutable {
                        for (const Clip& clip : batch) {
                          out = write_channels(channels, *descriptor, clip, flags, out);
                          flags += clip.times.size();
                        }
                      });
      },
      "state"_a, "clips"_a, "wanted"_a);

  module.def(
      "frame_units",
      [](const Array<float>& channels, const Array<float>& weights, const Array<float>& bias) {
        const std::size_t count = bias.size(), frames = channels.shape(0),
                          images = channels.shape(1);
        require(count > 0 && images % 2 == 0 &&
                    images * frames * weights.size() == count * channels.size(),
                "expected a row of weights for each unit");
        return filled({frames, count}, [&](float* out) {
          FrameUnits(values(weights), values(bias)).activate(channels.data(), images, frames, out);
        });
      },
      "channels"_a, "weights"_a, "bias"_a);

  module.def(
      "reach",
      [](const py::dict& state, const py::tuple& clips) {
        const auto descriptor = make_descriptor(to_record(state));
        std::vector<float> distances;
        for (const Clip& clip : views(clips)) {
          Scratch scratch;
          const Curve curve = descriptor->clean(descriptor->take(clip, scratch), scratch).curve;
          distances.push_back(excursion_of(curve, scratch).reach);
        }
        return distances;
      },
      "state"_a, "clips"_a, "How far each clip goes from its first pose, in sizes of that pose.");

  module.def(
      "excursion",
      [](const Array<float>& joints, const Array<double>& times) {
        Scratch scratch;
        const auto [turn, reach, rest] = excursion_of(to_body(joints, times), scratch);
        return std::pair(reach, rest);
      },
      "joints"_a, "times"_a, "The reach of clean joints, and the share of it at which they end.");

  module.def(
      "active_ranges",
      [](const Array<float>& joints, const Array<double>& times, double margin, float strays) {
        const Curve curve = to_body(joints, times);
        Scratch scratch;
        std::vector<std::pair<double, double>> ranges;
        const auto add = [&](Curve part) {
          part = without_idle_ends(part, margin, scratch);
          ranges.emplace_back(part.times[0], part.times[part.frames - 1]);
        };
        add(curve);
        for (const Curve part : repetitions(curve, strays, scratch)) add(part);
        return ranges;
      },
      "joints"_a, "times"_a, "margin"_a, "strays"_a,
      "The seconds of the whole clip without its idle ends, and then those of each repetition.");
}

}  // namespace anyview::bindings
