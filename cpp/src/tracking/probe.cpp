#include "tracking/probe.hpp"

#include <algorithm>
#include <utility>

namespace anyview {
namespace {

constexpr auto kReading = kTracking.reading;
constexpr auto kOtherCrops = std::span(kTracking.reading.nudges).subspan<1>();

}  // namespace

std::vector<Detection> Probe::detect(const Region& view) {
  ++detections_;
  return reader_.estimator->detect(frame, view);
}

const Pose& Probe::read(const Region& region) {
  const std::array key{region.x, region.y, region.side, region.angle};
  const auto known = readings_.find(key);
  if (known != readings_.end()) return known->second;
  return readings_.emplace(key, reader_.read(frame, region)).first->second;
}

std::optional<Pose> Probe::home_in(Region region, float sure) {
  for (int move = 0; move < kReading.moves; ++move) {
    const Pose& pose = read(region);
    if (!(pose.presence >= 1 - kReading.sure)) break;
    if (pose.presence >= sure && pose.region.distance(region) < kReading.settled) {
      return in_picture(frame.image, pose) ? std::optional(pose) : std::nullopt;
    }
    region = pose.region;
  }
  return {};
}

float Probe::share_seen(const Pose& pose) const {
  float seen = 0;
  for (const std::size_t j : limbs_) seen += pose.pixels[j].is_in(frame.image) * pose.confidence[j];
  return seen / float(limbs_.size());
}

double Probe::unsteadiness(const Pose& pose) {
  if (pose.presence < kReading.sure) return INFINITY;
  const auto weight = [&](std::size_t j) { return pose.confidence[j] + 0.01; };
  double weights = 0, shifts = 0, crops = 0;
  for (const std::size_t j : limbs_) weights += weight(j);
  for (const Nudge nudge : kOtherCrops) {
    const Pose& other = read(nudged(pose.region, nudge));
    if (!(other.presence >= kReading.present)) return INFINITY;
    for (const std::size_t j : limbs_) {
      shifts +=
          weight(j) / weights * (other.pixels[j] - pose.pixels[j]).length() / pose.region.side;
    }
    if (++crops > 1 && shifts / crops < kReading.steady) return 0;
  }
  // An awkward posture in plain view may be shakier than a body that is mostly guessed.
  return shifts / crops / std::max(2 * weights / double(limbs_.size()), 1.0);
}

void Probe::examine(const Pose& pose, Anatomy& anatomy) {
  anatomy.weigh(pose);
  bool has_misread = false;
  for (const Nudge nudge : kOtherCrops) {
    if (anatomy.evidence <= 0 || anatomy.is_human()) return;
    const Pose& other = read(nudged(pose.region, nudge));
    // The network misreads one crop of a person too, and that must not outweigh the rest.
    const bool misread = other.misfit > kTracking.anatomy.human;
    if (!misread || std::exchange(has_misread, true)) anatomy.weigh(other);
  }
}

}  // namespace anyview
