#include "descriptors/relational_channels.hpp"

#include <algorithm>
#include <cmath>

#include "curves/motion.hpp"
#include "kernels/cells.hpp"
#include "kernels/curves.hpp"
#include "skeleton/hands.hpp"
#include "skeleton/posture.hpp"
#include "skeleton/repetitions.hpp"

namespace anyview {
namespace {

using kernels::kSteps;

/// A clip is first averaged over this many equal stretches, whatever its frame rate and pace.
constexpr std::size_t kCells = 32;
/// The standard deviation of the smoothing, in cells.
constexpr double kSmoothing = 0.7;
/// As much idle time as a neatly cut clip has at each end, as a share of its movement.
constexpr double kIdleMargin = 0.25;

constexpr auto kCellTimes = [] {
  std::array<double, kCells> times = {};
  for (std::size_t cell = 0; cell < kCells; ++cell) times[cell] = double(cell);
  return times;
}();

Curve landmark_cells(Curve curve, const Table& table, Scratch& scratch) {
  float* means = scratch.take<float>(kCells * curve.width + 1);
  means[kCells * curve.width] = 0;
  dispatch([&]<Isa I> { kernels::average_cells<I>(curve, kCells, means); });
  const Curve cells = table.landmarks({means, kCellTimes.data(), kCells, curve.width}, scratch);
  return smooth(cells, kSmoothing, scratch.take<float>(cells.size()));
}

/// In cells: even in time plus the distance that the people move, each about their first landmark.
std::array<double, kSteps> even_steps(Curve cells, std::size_t people, Scratch& scratch) {
  float* poses = scratch.take<float>(cells.size());
  const Curve one_by_one{cells.rows, nullptr, kCells * people, cells.width / people};
  dispatch([&]<Isa I> { kernels::centre_on_root<I>(one_by_one, poses); });
  double blend[kCells];
  progress(cells.with_rows(poses), Tvr::npmse, blend, scratch);
  for (std::size_t cell = 0; cell < kCells; ++cell) {
    blend[cell] = 0.5 * (blend[cell] + double(cell) / (kCells - 1));
  }
  std::array<double, kSteps> at;
  times_of_even_progress(cells, blend, at);
  return at;
}

/// Writes a row of steps for each column of the cells.
void sample(Curve cells, const std::array<double, kSteps>& at, float* out) {
  for (int step = 0; step < kSteps; ++step) {
    const std::size_t cell = std::min(std::size_t(at[step]), kCells - 2);
    const float share = float(at[step] - double(cell));
    const float *earlier = cells.rows + cell * cells.width, *later = earlier + cells.width;
    for (std::size_t i = 0; i < cells.width; ++i) {
      out[i * kSteps + step] = earlier[i] + share * (later[i] - earlier[i]);
    }
  }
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
  const Curve cells = landmark_cells(curve, table_, scratch);
  float* values = scratch.take<float>(table_.rows() * kSteps);
  sample(cells, even_steps(cells, people(), scratch), values);
  table_.evaluate(vertical_of(movement.up), values);

  // The floors keep the logarithms finite for a still or single frame.
  const double seconds = curve.duration() + 0.01, scale = values[scale_row_ * kSteps];
  const double speed = scale * moving_speed(cells) * kCells / seconds + 0.01;
  return {values,
          {float(std::log(speed)), float(std::log(seconds)), std::log(float(parts.size()))}};
}

}  // namespace anyview
