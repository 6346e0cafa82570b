#include "tracking/sighting.hpp"

#include <algorithm>

#include "tracking/settings.hpp"

namespace anyview {
namespace {

constexpr auto kAnatomy = kTracking.anatomy;
constexpr auto kFollowing = kTracking.following;

/// Nearest joints are compared, so that swapped sides do not hide a double.
double mean_to_nearest(const Pose& from, const Pose& to) {
  double sum = 0;
  for (const Point point : from.pixels) {
    float nearest = NAN;
    for (const Point other : to.pixels) nearest = std::fmin(nearest, (point - other).length());
    sum += nearest;
  }
  return sum / double(from.pixels.size());
}

}  // namespace

bool Anatomy::is_human() const { return evidence >= kAnatomy.proof; }

void Anatomy::weigh(const Pose& pose, double seconds) {
  if (!pose.misfit) {
    evidence = kAnatomy.proof;
  } else if (!is_human()) {
    const double gain =
        (kAnatomy.human - *pose.misfit) * std::min(kAnatomy.readings * seconds, 1.0);
    evidence = std::fmax(kAnatomy.least_evidence, evidence + float(gain));
  }
}

bool Sighting::could_be(const Pose& other, const Look& seen) const {
  return pose.region.distance(other.region) < kFollowing.same_spot && !seen.new_parts(look);
}

double prominence(const Region& region, const Image& image) {
  const double off_centre =
      std::hypot(2 * region.x / image.width - 1, 2 * region.y / image.height - 1);
  return std::min(region.side / std::max(image.width, image.height), 1.1) *
         (1 - 0.5 * std::min(off_centre, 1.0));
}

bool same_body(const Pose& a, const Pose& b) {
  // The region of somebody who points at the camera is far smaller than their limbs' span.
  const auto size = [](const Pose& pose) {
    const auto [low, high] = Box(pose.pixels);
    return std::max(pose.region.side, double((high - low).length()));
  };
  const auto [smaller, larger] = std::minmax({size(a), size(b)});
  return 2 * smaller > larger &&
         std::min(mean_to_nearest(a, b), mean_to_nearest(b, a)) < kFollowing.same_joints * smaller;
}

bool are_aligned(const Region& a, const Region& b) {
  return std::cos(a.angle - b.angle) > std::cos(kFollowing.same_way);
}

bool has_swung(const Pose& a, const Pose& b, const Build& build) {
  const auto neck = [&](const Pose& it) {
    return 0.5f * (it.pixels[build.torso[2]] + it.pixels[build.torso[3]]);
  };
  return !are_aligned(a.region, b.region) &&
         (neck(a) - neck(b)).length() <
             kFollowing.same_joints * std::min(a.region.side, b.region.side);
}

bool overlap(const Pose& a, const Pose& b) {
  if (b.region.side < a.region.side) return overlap(b, a);
  Point middle{};
  for (const Point point : a.pixels) middle = middle + 1 / float(a.pixels.size()) * point;
  const auto [low, high] = Box(b.pixels);
  return low.x < middle.x && middle.x < high.x && low.y < middle.y && middle.y < high.y;
}

}  // namespace anyview
