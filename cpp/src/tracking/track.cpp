#include "tracking/track.hpp"

#include <algorithm>
#include <numbers>

namespace anyview {
namespace {

constexpr auto kFollowing = kTracking.following;
constexpr auto kMovement = kTracking.movement;

}  // namespace

Track::Track(const Reader& reader, const Frame& frame, const Changes& changes, const Pose& pose,
             const Look& look, Standing standing)
    : reader_(reader),
      was_doubted_(!standing.firm),
      clothes_(look, frame.seconds),
      last_{std::make_shared<Standing>(std::move(standing)), frame.seconds, {}, pose, look, 0},
      settler_(reader.build),
      region_filter_(reader.estimator->filters.region),
      found_at_(frame.seconds),
      read_at_(frame.seconds),
      nudged_at_(frame.seconds),
      earlier_(pose.pixels),
      earlier_at_(frame.seconds),
      liveliness_(changes.at(pose.pixels) ? 1 : kMovement.still_weight),
      lately_(liveliness_) {
  record(frame, {pose});
}

bool Track::is_still() const {
  return reader_.estimator->smooth && liveliness_ == kMovement.still_weight &&
         readings_ > kMovement.readings;
}

bool Track::may_misread() const {
  return std::abs(pose().region.angle) > std::numbers::pi / 4 && !is_still();
}

double Track::weight() const {
  return holds() && standing().proven() ? last_.weight * lately_ / liveliness_ : 0;
}

double Track::claim() const {
  return standing().has_moved && liveliness_ < 1 ? INFINITY : weight();
}

std::optional<Region> Track::next_region(double seconds, const Changes& changes) {
  const bool due = seconds - read_at_ >= kMovement.still_pause;
  if (is_still() && !due && !changes.near(pose().pixels)) return {};
  if (seconds - nudged_at_ > kTracking.reading.nudge_seconds) nudge_ = kTracking.reading.nudges[0];
  return nudged(region_, nudge_);
}

bool Track::advance(const Frame& frame, const Changes& changes, const Pose* read) {
  Readings readings = read ? readings_after(frame, *read) : Readings();
  if (read && readings.empty()) {
    // One blurred frame is no absence, so the last pose holds.
    const bool blurred = reader_.estimator->smooth &&
                         read->presence >= 1 - kTracking.reading.sure &&
                         frame.seconds - read_at_ <= kFollowing.blur_seconds;
    if (!blurred) return false;
  } else if (read) {
    const Pose& newest = readings.back();
    if (changes.seconds() == frame.seconds && changes.is_scenery(newest.pixels)) return false;
    const Look look(frame.image, newest, reader_.build, changes.white());
    if (!clothes_.accept(look, frame.seconds)) return false;
    // The same picture of a bedpost, read again and again, would pass in the end.
    if (!was_doubted_ || changes.at(newest.pixels)) {
      standing().anatomy->weigh(newest, frame.seconds - read_at_);
    }
    record(frame, std::move(readings));
  }
  last_.seconds = frame.seconds;
  standing().firm = standing().firm || changes.at(pose().pixels);
  return standing().firm || frame.seconds - found_at_ < kTracking.patience;
}

void Track::correct(const Frame& frame, const Pose& pose, const Look& look) {
  clothes_ = Clothes(look, frame.seconds);
  region_filter_ = RunningFilter(reader_.estimator->filters.region);
  record(frame, {pose});
}

/// Reads other crops until one gives a pose that follows from the last.
Readings Track::readings_after(const Frame& frame, const Pose& first) {
  const double step = frame.seconds - last_.seconds;
  const Region& before = pose().region;
  auto nudges = kTracking.reading.nudges;
  std::ranges::stable_partition(nudges, [&](Nudge each) { return each == nudge_; });
  Readings readings, shrunken;
  for (const Nudge nudge : std::span(nudges).first(reader_.estimator->smooth ? nudges.size() : 1)) {
    // A wider crop is the last resort, as it reads the limbs less well.
    if (!readings.empty() && nudge.zoom > 1) continue;
    const Pose read = nudge == nudge_ ? first : reader_.read(frame, nudged(region_, nudge));
    const bool near = read.region.distance(before) < kFollowing.leap + kFollowing.speed * step;
    if (!near || !in_picture(frame.image, read)) continue;
    if (read.region.side < (kFollowing.shrink - step) * before.side) {
      shrunken.push_back(read);  // Often a whole skeleton drawn into the legs.
      continue;
    }
    readings.push_back(read);
    if (settler_.jump(read) > kFollowing.jump + step) continue;
    if (nudge != nudge_) nudge_ = nudge, nudged_at_ = frame.seconds;
    break;
  }
  return readings.empty() ? shrunken : readings;
}

void Track::record(const Frame& frame, Readings readings) {
  const bool smooth = reader_.estimator->smooth;
  read_at_ = frame.seconds;
  last_.pose = offer(reader_.build, readings, smooth ? settler_.push(frame.seconds, readings) : 0);
  last_.readings = std::move(readings);
  last_.look = clothes_.usual();
  measure_movement(frame.seconds);
  last_.weight = prominence(pose().region, frame.image) * liveliness_;
  ++readings_;

  // The centre and a point above it are filtered, which avoids angles that wrap around.
  constexpr double kSides = 2.5;
  const auto [x, y, side, angle] = pose().region;
  const double reach = side / kSides;
  float points[] = {float(x), float(y), float(x + reach * std::sin(angle)),
                    float(y - reach * std::cos(angle))};
  // Unsmoothed, it takes any rate for 30 frames a second, as MediaPipe does.
  region_filter_.apply(points, smooth ? frame.seconds : double(readings_) / 30, 2 * reach);
  region_ = Region::around({points[0], points[1]}, {points[2], points[3]}, kSides);
}

void Track::measure_movement(double seconds) {
  if (seconds - earlier_at_ <= kMovement.seconds) return;
  // A hidden joint is a guess, and wanders.
  const auto trust = [&](std::size_t j) { return std::pow(pose().confidence[j], 2.0f) + 1e-6f; };
  const auto shift = [&](std::size_t j) {
    const Point step = pose().pixels[j] - earlier_[j];
    return std::isfinite(step.length()) ? step : Point{};
  };
  Point camera{};
  float total = 0, most = 0;
  for (const std::size_t j : reader_.build.limbs)
    camera = camera + trust(j) * shift(j), total += trust(j);
  for (const std::size_t j : reader_.build.limbs) {
    most = std::max(most, trust(j) * (shift(j) - 1 / total * camera).length());
  }
  const double share =
      (most / pose().region.side - kMovement.still) / (kMovement.acting - kMovement.still);
  liveliness_ = std::lerp(kMovement.still_weight, 1.0, std::clamp(share, 0.0, 1.0));
  standing().has_moved |= share >= 1;
  lately_ = std::max(liveliness_, lately_ * std::exp((earlier_at_ - seconds) / kTracking.patience));
  earlier_ = pose().pixels, earlier_at_ = seconds;
}

}  // namespace anyview
