#include "descriptors/relational_channels.hpp"

#include <algorithm>
#include <cmath>

#include "curves/motion.hpp"
#include "kernels/curves.hpp"
#include "skeleton/repetitions.hpp"
#include "support/require.hpp"

namespace anyview {
namespace {

using kernels::kLandmarks, kernels::kSteps;

/// A clip is first averaged over this many equal stretches, whatever its frame rate and pace.
constexpr std::size_t kCells = 32, kWidth = 3 * kLandmarks;
/// The standard deviation of the smoothing, in cells.
constexpr double kSmoothing = 0.7;

constexpr auto kCellTimes = [] {
  std::array<double, kCells> times = {};
  for (std::size_t cell = 0; cell < kCells; ++cell) times[cell] = double(cell);
  return times;
}();

Record::Integers read_pairs(const Record& record, const std::string& name) {
  const Record::Integers& ends = record.integers(name, Record::kAnyCount, 0, kLandmarks - 1);
  require(!ends.empty() && ends.size() % 2 == 0 && ends.size() <= kLandmarks * kLandmarks,
          "'angles' and 'distances' must each hold some pairs of landmarks");
  return ends;
}

/// The speed per cell at which most of the distance is covered, so pauses do not lower it.
float moving_speed(Curve cells) {
  float squares[kCells - 1], energy = 0, distance = 0;
  dispatch([&]<Isa I> { kernels::squared_steps<I>(cells, squares); });
  for (const float square : squares) energy += square, distance += std::sqrt(square);
  return distance > 0 ? energy / distance : 0;
}

}  // namespace

RelationalChannels::RelationalChannels(const Record& record)
    : Descriptor(record),
      landmarks_(record.integers("landmarks", 2 * kLandmarks, 0, int(body.size()) - 1)),
      angles_(read_pairs(record, "angles")),
      distances_(read_pairs(record, "distances")),
      focuses_(record.has("focus") && record.integer("focus", 0, 1)) {}

std::size_t RelationalChannels::channel_count() const {
  return kernels::kFixedChannels + angles_.size() / 2 + distances_.size();
}

auto RelationalChannels::channels() const -> std::vector<Channel> {
  std::vector<Channel> all;
  const auto of_landmarks = [&](const char* family, int first, std::size_t each) {
    for (int at = first; at < kLandmarks; ++at) all.insert(all.end(), each, {family, at, at});
  };
  const auto of_pairs = [&](const char* family, const Record::Integers& ends) {
    for (std::size_t i = 0; i < ends.size(); i += 2) all.push_back({family, ends[i], ends[i + 1]});
  };
  of_landmarks("bone directions", 1, 3);
  of_pairs("angles", angles_);
  of_pairs("distances", distances_);
  of_pairs("changes of distance", distances_);
  of_landmarks("velocities as the body faces", 1, 3);
  of_landmarks("velocities relative to the clip's", 1, 3);
  of_landmarks("velocities relative to the step's", 1, 3);
  of_landmarks("velocities with travel", 0, 3);
  of_landmarks("heights", 0, 1);
  all.resize(channel_count(), {"travel", kernels::kHips, kernels::kHips});
  return all;
}

void RelationalChannels::describe(Curve curve, float* features, Scratch& scratch) const {
  kernels::Paths paths;
  features = std::ranges::copy(trace(curve, paths, scratch), features).out;
  next_image(paths, features);
  next_image(paths, features + channel_count() * kSteps);
}

Curve RelationalChannels::landmark_cells(Curve curve, Scratch& scratch) const {
  float* means = scratch.take<float>(kCells * curve.width + 1);
  float* rows = scratch.take<float>(kCells * kWidth + 1);
  means[kCells * curve.width] = 0;
  dispatch([&]<Isa I> {
    kernels::average_cells<I>(curve, kCells, means);
    kernels::place_landmarks<I>({means, nullptr, kCells, curve.width}, landmarks_.data(), rows);
  });
  return smooth({rows, kCellTimes.data(), kCells, kWidth}, kSmoothing,
                scratch.take<float>(kCells * kWidth));
}

Curve RelationalChannels::around_hips(Curve cells, Scratch& scratch) {
  float* pose = scratch.take<float>(cells.size());
  dispatch([&]<Isa I> { kernels::centre_on_root<I>(cells, pose); });
  return cells.with_rows(pose);
}

auto RelationalChannels::even_steps(Curve pose, Scratch& scratch) -> Instants {
  double blend[kCells];
  progress(pose, Tvr::npmse, blend, scratch);
  for (std::size_t cell = 0; cell < kCells; ++cell) {
    blend[cell] = 0.5 * (blend[cell] + double(cell) / (kCells - 1));
  }
  Instants at;
  times_of_even_progress(pose, blend, at);
  return at;
}

void RelationalChannels::sample(Curve travel, Curve pose, const Instants& at,
                                kernels::Paths& paths) {
  for (int step = 0; step < kSteps; ++step) {
    const std::size_t cell = std::min(std::size_t(at[step]), kCells - 2);
    const float share = float(at[step] - double(cell));
    const auto value = [&](Curve curve, int column) {
      const float* earlier = curve.rows + cell * kWidth + column;
      return earlier[0] + share * (earlier[kWidth] - earlier[0]);
    };
    for (int axis = 0; axis < 3; ++axis) {
      paths.values[0][axis][step] = value(travel, axis) - travel.rows[axis];
      for (int landmark = 1; landmark < kLandmarks; ++landmark) {
        paths.values[landmark][axis][step] = value(pose, 3 * landmark + axis);
      }
    }
  }
}

auto RelationalChannels::trace(Curve curve, kernels::Paths& paths, Scratch& scratch) const
    -> Paces {
  std::size_t count = 1;
  if (focuses_) {
    const std::span parts = repetitions(curve, scratch);
    count = parts.size();
    curve = without_idle_ends(parts[count / 2], kIdleMargin, scratch);
  }
  const Curve cells = landmark_cells(curve, scratch);
  const Curve pose = around_hips(cells, scratch);
  sample(cells, pose, even_steps(pose, scratch), paths);
  const float scale = dispatch([&]<Isa I> { return kernels::orient<I>(paths); });

  // The floors keep the logarithms finite for a still or single frame.
  const double seconds = curve.duration() + 0.01;
  const double speed = double(scale) * moving_speed(cells) * kCells / seconds + 0.01;
  return {float(std::log(speed)), float(std::log(seconds)), std::log(float(count))};
}

void RelationalChannels::next_image(kernels::Paths& paths, float* channels) const {
  const kernels::Relations relations{{angles_.data(), angles_.size() / 2},
                                     {distances_.data(), distances_.size() / 2}};
  dispatch([&]<Isa I> {
    kernels::write_channels<I>(paths, relations, channels);
    kernels::mirror<I>(paths);
  });
}

}  // namespace anyview
