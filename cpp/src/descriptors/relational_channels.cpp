#include "descriptors/relational_channels.hpp"

#include <algorithm>
#include <cmath>

#include "curves/motion.hpp"
#include "kernels/cells.hpp"
#include "skeleton/hands.hpp"
#include "skeleton/posture.hpp"
#include "skeleton/repetitions.hpp"

namespace anyview {
namespace {

using kernels::Cells, kernels::CellSteps, kernels::kCells, kernels::kSteps;

/// As much idle time as a neatly cut clip has at each end, as a share of its movement.
constexpr double kIdleMargin = 0.25;

constexpr auto kCellTimes = [] {
  std::array<double, kCells> times = {};
  for (std::size_t cell = 0; cell < kCells; ++cell) times[cell] = double(cell);
  return times;
}();

/// In cells: even in time plus the distance that the people move, each about their first landmark.
std::array<double, kSteps> even_steps(const CellSteps& steps) {
  double blend[kCells] = {};
  for (int cell = 1; cell < kCells; ++cell) {
    blend[cell] = blend[cell - 1] + std::sqrt(steps.of_pose[cell - 1]);
  }
  const double distance = blend[kCells - 1];
  for (int cell = 0; cell < kCells; ++cell) {
    const double time = double(cell) / (kCells - 1);
    blend[cell] = 0.5 * (time + (distance > 0 ? blend[cell] / distance : time));
  }
  std::array<double, kSteps> at;
  times_of_even_progress({nullptr, kCellTimes.data(), kCells, 0}, blend, at);
  return at;
}

/// Writes a row of steps for each coordinate of the table's landmarks.
CellSteps sample(Curve curve, const Table& table, std::size_t people, float* out,
                 Scratch& scratch) {
  const Scratch::Mark mark = scratch.mark();
  const std::size_t count = table.width() / 3;
  float* rows = scratch.take<float>(kCells * curve.width + 16);
  Cells *columns = scratch.take<Cells>(curve.width), *room = scratch.take<Cells>(3 * count + 1),
        *landmarks = scratch.take<Cells>(3 * count + 1);
  CellSteps steps;
  dispatch([&]<Isa I> {
    kernels::average_cells<I>(curve, rows, columns);
    kernels::smooth_landmarks<I>(columns, table.joints().data(), count, room, landmarks);
    kernels::measure_steps<I>(landmarks, people, count / people, steps);
    kernels::sample_cells<I>(landmarks, 3 * count, even_steps(steps).data(), out);
  });
  scratch.rewind(mark);
  return steps;
}

/// The speed per cell at which most of the distance is covered, so pauses do not lower it.
float moving_speed(const CellSteps& steps) {
  float energy = 0, distance = 0;
  for (const float square : std::span(steps.whole, kCells - 1)) {
    energy += square, distance += std::sqrt(square);
  }
  return distance > 0 ? energy / distance : 0;
}

}  // namespace

RelationalChannels::RelationalChannels(const Record& record)
    : Descriptor(record),
      table_(record, "channels", *this),
      scale_row_(record.integer("channels.scale", 0, int(table_.rows()) - 1)),
      focuses_(record.flag("focus")),
      seeks_stroke_(record.flag("gestures") && !body.hands.empty()),
      strays_(record.has("strays") ? record.number("strays", 0, 0.5f) : 0) {}

void RelationalChannels::describe(const Movement& movement, float* features,
                                  Scratch& scratch) const {
  const Measures measures = measure(movement, scratch);
  features = std::ranges::copy(measures.paces, features).out;
  for (const int row : table_.outputs()) {
    features = std::copy_n(measures.values + row * kSteps, kSteps, features);
  }
}

auto RelationalChannels::measure(const Movement& movement, Scratch& scratch) const -> Measures {
  Curve curve = movement.curve;
  // Two people's movements need not repeat together.
  const std::span parts =
      focuses_ && people() == 1 ? repetitions(curve, strays_, scratch) : std::span(&curve, 1);
  curve = parts[parts.size() / 2];
  const std::size_t given = curve.frames;
  if (seeks_stroke_) curve = stroke_of(curve, body, movement.up);
  // A stroke may be a held pose, whose only movement is what is left of the way in.
  if (focuses_ && curve.frames == given) curve = without_idle_ends(curve, kIdleMargin, scratch);
  float* values = scratch.take<float>(table_.rows() * kSteps);
  const CellSteps steps = sample(curve, table_, people(), values, scratch);
  table_.evaluate(vertical_of(movement.up), values);

  // The floors keep the logarithms finite for a still or single frame.
  const double seconds = curve.duration() + 0.01, scale = values[scale_row_ * kSteps];
  const double speed = scale * moving_speed(steps) * kCells / seconds + 0.01;
  return {values,
          {float(std::log(speed)), float(std::log(seconds)), std::log(float(parts.size()))}};
}

}  // namespace anyview
