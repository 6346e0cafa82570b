#include "tracking/looks.hpp"

#include <algorithm>
#include <utility>

#include "tracking/settings.hpp"

namespace anyview {
namespace {

constexpr float kSame = kTracking.looks.same;
constexpr std::size_t kInPart = Look::kInPart, kLines = 4, kInLine = kInPart / kLines;
constexpr int kGrid = 32;

using Colours = std::span<const Vector>;

Colours part(const Look& look, std::size_t k) { return {&look.colours[k * kInPart], kInPart}; }

/// Points on four lines across the torso, clear of its outline, and on four along the legs.
std::array<Point, 2 * kInPart> points_on(const Pose& pose, const Build& build) {
  const auto at = [&](std::size_t j) {
    return std::isfinite(pose.pixels[j].x + pose.pixels[j].y) ? pose.pixels[j] : Point{};
  };
  Point middle{};
  for (const std::size_t j : build.torso) middle = middle + 0.25f * at(j);
  std::array<Point, 2 * kInPart> points;
  for (std::size_t line = 0; line < 2 * kLines; ++line) {
    Point from = 0.5f * (middle + at(build.torso[line / 2 % 2]));
    Point to = 0.5f * (middle + at(build.torso[2 + line % 2]));
    if (line >= kLines && !build.leg_bones.empty()) {
      const auto [upper, lower] = build.leg_bones[(line - kLines) % build.leg_bones.size()];
      from = at(upper), to = at(lower);
    }
    for (std::size_t k = 0; k < kInLine; ++k) {
      points[line * kInLine + k] = from + float(k + 1) / (kInLine + 1) * (to - from);
    }
  }
  return points;
}

/// The distance within which a third of a part is known. The rest may be an arm or a wall.
float unexplained(Colours known, Colours seen) {
  std::array<float, kInPart> nearest;
  std::array<float, 2 * kInPart> apart;
  for (std::size_t s = 0; s < kInPart; ++s) {
    for (std::size_t k = 0; k < known.size(); ++k) {
      const Vector step = seen[s] - known[k];
      apart[k] = step.dot(step) < INFINITY ? step.dot(step) : INFINITY;
    }
    const auto but_strays = apart.begin() + known.size() / 12;
    std::partial_sort(apart.begin(), but_strays + 1, apart.begin() + known.size());
    nearest[s] = *but_strays;
  }
  std::ranges::nth_element(nearest, nearest.begin() + kInPart / 3);
  return nearest[kInPart / 3] < INFINITY ? std::sqrt(nearest[kInPart / 3]) : NAN;
}

}  // namespace

Look::Look(const Image& image, const Pose& pose, const Build& build, float white) {
  const auto points = points_on(pose, build);
  const auto [low, high] = Box(points);
  const Point step = 1.0f / (kGrid - 1) * (high - low + Point{1, 1});
  float grid[3 * kGrid * kGrid];
  sample(image, {step.x, 0, low.x, 0, step.y, low.y}, kGrid, kGrid, {0, 1 / white}, grid);
  std::ranges::transform(points, colours.begin(), [&, corner = low](Point point) -> Vector {
    if (!point.is_in(image)) return {NAN, NAN, NAN};
    const auto cell = [](float steps) { return int(std::fmin(steps + 0.5f, kGrid - 1)); };
    const int at =
        cell((point.y - corner.y) / step.y) * kGrid + cell((point.x - corner.x) / step.x);
    const auto level = [&](int plane) { return std::min(grid[plane * kGrid * kGrid + at], 1.2f); };
    const float red = level(0), green = level(1), blue = level(2);
    // Brightness counts for less than hue, since it changes with every shadow.
    return {0.25f * (red + green + blue), 0.6f * (red - green), 0.35f * (red + green - 2 * blue)};
  });
}

float Look::difference(const Look& other) const {
  float most = NAN;
  for (const std::size_t k : {0, 1}) {
    const Colours a = part(*this, k), b = part(other, k);
    most = std::fmax(most, std::fmax(unexplained(a, b), unexplained(b, a)));
  }
  return most;
}

std::array<float, 2> Look::novelty(const Look& known) const {
  return {unexplained(known.colours, part(*this, 0)), unexplained(known.colours, part(*this, 1))};
}

int Look::new_parts(const Look& known) const {
  return int(std::ranges::count_if(novelty(known), [](float each) { return each > 2 * kSame; }));
}

bool Clothes::have_changed() const { return unlike_ > 2 * kSame; }

bool Clothes::have_moved_to(const Look& look) const {
  return have_changed() && usual_.difference(look) < kSame;
}

bool Clothes::accept(const Look& look, double seconds) {
  const Look before = std::exchange(last_, look);
  const auto [torso, legs] = look.novelty(usual_);
  unlike_ = std::fmax(torso, legs);
  if (have_changed()) {
    const bool stranger = look.new_parts(usual_) == 2 || look.new_parts(before) > 0;
    // The first sight may have been in a dissolve.
    const bool is_new = seconds - found_at_ < kTracking.fleeting;
    if (!stranger && (is_new || seconds - alike_at_ > kTracking.patience)) usual_ = look;
    return !stranger;
  }
  alike_at_ = seconds;
  renewed_ = (renewed_ + 7) % kInPart;  // Each sample in turn, hopping from line to line.
  for (std::size_t k = 0; k < look.colours.size(); ++k) {
    const bool due = k % kInPart == renewed_ || std::isnan(usual_.colours[k].x);
    if (due && !std::isnan(look.colours[k].x)) usual_.colours[k] = look.colours[k];
  }
  return true;
}

}  // namespace anyview
