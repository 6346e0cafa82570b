#include "pose/detector.hpp"

#include <algorithm>

#include "pose/crop.hpp"

namespace anyview {
namespace {

using Found = Detector::Found;

/// Intersection over union.
constexpr float kMostOverlap = 0.3f;

bool overlap(const Found& a, const Found& b) {
  const auto shared_along = [&](float Point::* axis) {
    const float reach =
        (a.size.*axis + b.size.*axis) / 2 - std::abs(a.centre.*axis - b.centre.*axis);
    return std::max(std::min({reach, a.size.*axis, b.size.*axis}), 0.0f);
  };
  const float shared = shared_along(&Point::x) * shared_along(&Point::y);
  return shared > kMostOverlap * (a.size.x * a.size.y + b.size.x * b.size.y - shared);
}

/// Weighted non-maximum suppression.
std::vector<Found> merged(std::vector<Found> rest) {
  std::ranges::stable_sort(rest, std::greater{}, &Found::score);
  std::vector<Found> means;
  while (!rest.empty()) {
    const Found best = rest.front();
    rest.erase(rest.begin());
    Found& mean = means.emplace_back(best);
    float total = best.score;
    std::erase_if(rest, [&](const Found& other) {
      if (!overlap(best, other)) return false;
      const float share = other.score / (total += other.score);
      const auto blend = [share](Point& own, Point theirs) { own = own + share * (theirs - own); };
      blend(mean.centre, other.centre), blend(mean.size, other.size);
      for (std::size_t k = 0; k < mean.keypoints.size(); ++k) {
        blend(mean.keypoints[k], other.keypoints[k]);
      }
      return true;
    });
  }
  return means;
}

}  // namespace

std::vector<Found> Detector::find(const Network& network, const Image& image,
                                  const Region& view) const {
  std::size_t anchors = 0;
  for (const auto [cells, repeats] : grids) anchors += std::size_t(cells * cells * repeats);
  const std::size_t width = 2 * (2 + keypoints), sizes[] = {anchors * width, anchors};
  const auto& outputs = read_crops(network, image, {&view, 1}, size, levels, sizes);

  std::vector<Found> found;
  const float *box = outputs[0].data(), *logit = outputs[1].data();
  for (const auto [cells, repeats] : grids) {
    for (int k = 0; k < cells * cells * repeats; ++k, box += width, ++logit) {
      if (!(*logit >= 0)) continue;
      const Point cell{float(k / repeats % cells) + 0.5f, float(k / repeats / cells) + 0.5f};
      const auto point = [&](std::size_t at) {
        return float(size) / float(cells) * cell + Point{box[2 * at], box[2 * at + 1]};
      };
      Found& each = found.emplace_back(Found{sigmoid(*logit), point(0), {box[2], box[3]}, {}});
      for (std::size_t at = 0; at < keypoints; ++at) each.keypoints.push_back(point(2 + at));
    }
  }
  found = merged(std::move(found));
  for (Found& each : found) {
    each.centre = view.locate(each.centre, size);
    each.size = float(view.side / size) * each.size;
    for (Point& point : each.keypoints) point = view.locate(point, size);
  }
  return found;
}

}  // namespace anyview
