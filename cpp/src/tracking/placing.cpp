#include "tracking/placing.hpp"

#include <algorithm>
#include <numbers>

#include "support/require.hpp"

namespace anyview {
namespace {

/// The size jitters with the pose, and a few per cent of it are a step towards the camera.
constexpr double kSteadyingSeconds = 0.5;
/// As a share of the body's reach from the hips.
constexpr float kCentred = 0.1f;

template <class Points>
auto between(const Points& points, Build::Pair pair) {
  return 0.5f * (points[pair.first] + points[pair.second]);
}

float largest(Vector v) { return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)}); }

}  // namespace

Ruler::Scale Ruler::measure(const Seen& seen, double seconds) {
  // A weighted fit of pixels = zoom * metres + origin, with y down on both sides.
  double total = 0, px = 0, py = 0, mx = 0, my = 0, products = 0, squares = 0;
  for (std::size_t j = 0; j < seen.joints.size(); ++j) {
    const double x = seen.joints[j].x, y = -seen.joints[j].y;
    const auto [column, row] = seen.pixels[j];
    if (!std::isfinite(x + y + column + row)) continue;
    const double w = seen.confidence.empty() ? 1 : seen.confidence[j] + 0.01;
    total += w, px += w * column, py += w * row, mx += w * x, my += w * y;
    products += w * (column * x + row * y), squares += w * (x * x + y * y);
  }
  px /= total, py /= total, mx /= total, my /= total;
  const double zoom =
      (products / total - px * mx - py * my) / (squares / total - mx * mx - my * my + 1e-12);
  if (!(zoom > 0)) return {NAN, NAN, NAN};
  zoom_ = std::lerp(zoom, zoom_, std::exp((seconds_ - seconds) / kSteadyingSeconds));
  seconds_ = seconds;
  return {zoom_, px - zoom * mx, py - zoom * my};
}

void Lifter::lift(const Seen& seen, double seconds) {
  Vector hips = between(seen.joints, hips_);
  if (!std::isfinite(hips.length())) return;
  if (!lifts_) {
    float reach = 0;
    for (const Vector joint : seen.joints) {
      reach = std::fmax(reach, largest(joint - hips)),
      height_ = std::fmax(height_, hips.y - joint.y);
    }
    lifts_ = largest(hips) < kCentred * reach;
  }
  if (!*lifts_) return;
  const double zoom = ruler_.measure(seen, seconds).zoom, row = between(seen.pixels, hips_).y;
  // Step by step, since a change of zoom would move a height that is measured whole.
  if (const double step = (row_ - row) / zoom; std::isfinite(step)) height_ += step;
  if (std::isfinite(row + zoom)) row_ = row;
  hips.y -= float(height_);
  for (Vector& joint : seen.joints) joint = joint - hips;
}

Lens::Lens(std::optional<double> field_of_view) : degrees(field_of_view.value_or(60)) {
  require(degrees >= 1 && degrees <= 170, "the field of view must be from 1 to 170 degrees");
}

void Placer::place(const Seen& seen, double seconds, int width, int height, Lens lens) {
  if (const Vector hips = between(seen.joints, hips_); std::isfinite(hips.length())) {
    for (Vector& joint : seen.joints) joint = joint - hips;
  }
  const auto [zoom, x, y] = ruler_.measure(seen, seconds);
  const double focal =
      std::max(width, height) / 2.0 / std::tan(lens.degrees * std::numbers::pi / 360);
  const Vector ray{float(x - width / 2.0), float(height / 2.0 - y), -float(focal)};
  // The network sees each person as if the camera were pointed at them.
  const Vector back = -1 * ray.unit(), right = Vector{back.z, 0, -back.x}.unit();
  const Vector up = back.cross(right), hips = float(1 / zoom) * ray;
  for (Vector& joint : seen.joints) joint = joint.x * right + joint.y * up + joint.z * back + hips;
}

}  // namespace anyview
