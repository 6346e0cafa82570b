#include "tracking/search.hpp"

#include <algorithm>
#include <numbers>

namespace anyview {
namespace {

constexpr auto kSearch = kTracking.search;
constexpr auto kReading = kTracking.reading;

double longer_side(const Image& image) { return std::max(image.width, image.height); }

}  // namespace

std::vector<View> wide_views(const Image& image) {
  const double longer = longer_side(image), shorter = std::min(image.width, image.height);
  const double count = std::min(std::ceil(1.5 * longer / shorter - 0.8), 4.0);
  const double side = std::max(shorter, std::ceil(longer / 3));
  std::vector<View> views{{{image.width / 2.0, image.height / 2.0, longer}}};
  for (int k = 0; count > 1 && k < count; ++k) {
    Region square{image.width / 2.0, image.height / 2.0, side};
    (image.width > image.height ? square.x : square.y) += (longer - side) * (k / (count - 1) - 0.5);
    views.push_back({square});
  }
  const std::vector<View> all = views;
  if (longer <= kSearch.small_frame) views.resize(1);
  for (const View& view : all) views.push_back({view.region, View::without_detector});
  return views;
}

std::vector<View> last_views(const Image& image) {
  std::vector<View> views;
  const std::vector<View> wide = wide_views(image);
  if (longer_side(image) <= kSearch.small_frame) {
    for (const View& view : std::span(wide).subspan(2)) {
      if (view.region.side >= kSearch.least_pixels) views.push_back({view.region});
    }
  }
  return views;
}

std::vector<View> close_views(const Image& image, int level) {
  const double side =
      kSearch.close_up * longer_side(image) / std::pow(kSearch.detector_range, level);
  std::vector<View> views;
  if (side < kSearch.least_pixels) return views;
  // Neighbours overlap by a quarter.
  const auto centres = [&](double length) {
    const double spare = std::max(length - side, 0.0),
                 steps = std::ceil(spare / (0.75 * side) - 0.01);
    std::vector<double> all;
    for (int k = 0; k <= steps; ++k)
      all.push_back(length / 2 + spare * (k / std::max(steps, 1.0) - 0.5));
    return all;
  };
  for (const double y : centres(image.height)) {
    for (const double x : centres(image.width)) views.push_back({{x, y, side}, View::clear_only});
  }
  std::ranges::stable_sort(views, std::greater{},
                           [&](const View& it) { return prominence(it.region, image); });
  return views;
}

std::vector<View> views_of(const Image& image, const Region& region) {
  const double side = std::max(1.3 * region.side, kSearch.close_up * longer_side(image));
  std::vector<View> views{{{region.x, region.y, side}}, {region, View::without_detector}};
  for (const double angle : {0.0, -std::numbers::pi / 2, std::numbers::pi / 2}) {
    if (angle != region.angle)
      views.push_back({{region.x, region.y, region.side, angle}, View::without_detector});
  }
  // What moves may be all of somebody who is far away, or only an arm.
  const double close = std::max(kSearch.detector_range * region.side, kSearch.least_pixels);
  if (close < side)
    views.push_back(
        {{region.x, region.y, std::max(close, side / kSearch.detector_range)}, View::clear_only});
  return views;
}

std::optional<View> view_past_top(const Region& patch) {
  const double feet = 2 * patch.y;
  if (patch.angle != 0 || patch.side < 1.25 * feet) return {};
  // The network finds the hips from here, whether it is shown only the legs or all but the head.
  return View{{patch.x, 0.2 * feet, 2.4 * feet}, View::past_top};
}

std::vector<View> views_beside(const Image& image, const Region& region) {
  const double side = kSearch.detector_range * region.side;
  std::vector<View> views;
  if (side >= std::min(image.width, image.height)) return views;
  for (const double sides : {-0.5, 0.5, -1.2, 1.2}) {
    const double x = region.x + sides * side;
    if (x > 0 && x < image.width) views.push_back({{x, region.y, side}, View::clear_only});
  }
  return views;
}

bool in_picture(const Image& image, const Pose& pose) {
  const auto inside = std::ranges::count_if(pose.pixels, [&](Point at) { return at.is_in(image); });
  return pose.presence >= kReading.present &&
         float(inside) > kReading.in_picture * float(pose.pixels.size());
}

Reader::Reader(std::shared_ptr<const Estimator> model)
    : estimator(std::move(model)), build(estimator->layout) {}

std::vector<Pose> Reader::read(const Frame& frame, std::span<const Region> regions) const {
  if (regions.empty()) return {};
  std::vector<Pose> poses = estimator->estimate(frame, regions);
  for (std::size_t k = 0; k < poses.size(); ++k) {
    if (!poses[k].region.is_valid()) poses[k].region = regions[k], poses[k].presence = 0;
    for (float& trust : poses[k].confidence) trust = std::fmin(std::fmax(trust, 0.0f), 1.0f);
  }
  return poses;
}

Pose Reader::read(const Frame& frame, const Region& region) const {
  return std::move(read(frame, std::span(&region, 1)).front());
}

}  // namespace anyview
