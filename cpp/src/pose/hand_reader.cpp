#include "pose/hand_reader.hpp"

#include <algorithm>

#include "pose/blazepose.hpp"
#include "pose/crop.hpp"
#include "pose/detector.hpp"

namespace anyview {
namespace {

constexpr Detector::Grid kGrids[] = {{24, 2}, {12, 6}};
constexpr Detector kDetector{192, {0, 1, true}, 7, kGrids};

constexpr int kCrop = 224;
/// Pixels with depth; presence; handedness; metres.
constexpr std::size_t kSizes[] = {3 * Hand::kJoints, 1, 1, 3 * Hand::kJoints};

/// The crop that the network was trained on: a box that is moved towards the fingers by a share of
/// its height, and grown to a square.
Region grown(Point centre, Point size, Point up, float shift, double scale) {
  centre = centre + shift * size.y / up.length() * up;
  return {centre.x, centre.y, scale * std::max(size.x, size.y), std::atan2(up.x, -up.y)};
}

/// Goes by the palm and the fingers' first joints, so that the crop holds still as they bend.
Region framing(std::span<const Point> pixels) {
  constexpr std::size_t kFirm[] = {0, 1, 2, 3, 5, 6, 9, 10, 13, 14, 17, 18};
  const Point along = 0.5f * pixels[9] + 0.25f * (pixels[5] + pixels[13]) - pixels[0];
  const Point up = 1 / along.length() * along, right{-up.y, up.x};
  std::array<Point, std::size(kFirm)> turned;
  std::ranges::transform(kFirm, turned.begin(), [&](std::size_t j) {
    const auto [x, y] = pixels[j];
    return Point{x * right.x + y * right.y, x * up.x + y * up.y};
  });
  const auto [low, high] = Box(turned);
  const Point middle = 0.5f * (low + high);
  return grown(middle.x * right + middle.y * up, high - low, up, 0.1f, 2);
}

Layout body_and_hands() {
  Layout layout = BlazePose::joints();
  layout.name = "blazepose75";
  const std::size_t first = layout.names.size();
  for (const std::string side : {"left_", "right_"}) {
    const std::string hand = side + "hand_";
    layout.names.push_back(hand + "wrist"), layout.parents.push_back(side + "wrist");
    for (const std::string finger :
         {"thumb_", "index_finger_", "middle_finger_", "ring_finger_", "pinky_"}) {
      std::string parent = hand + "wrist";
      for (const char* joint : finger == "thumb_" ? std::array{"cmc", "mcp", "ip", "tip"}
                                                  : std::array{"mcp", "pip", "dip", "tip"}) {
        layout.parents.push_back(parent);
        parent = layout.names.emplace_back(hand + finger + joint);
      }
    }
  }
  for (std::size_t j = first; j < first + Hand::kJoints; ++j) {
    layout.pairs.insert(layout.pairs.end(), {layout.names[j], layout.names[j + Hand::kJoints]});
  }
  return layout;
}

}  // namespace

bool has_fingers(const Layout& layout) {
  const auto is_finger = [](const std::string& name) { return name.ends_with("index_finger_pip"); };
  return std::ranges::any_of(layout.names, is_finger);
}

const Layout& HandReader::layout() {
  static const Layout layout = body_and_hands();
  return layout;
}

std::vector<Region> HandReader::detect(const Image& image, const Region& view) const {
  std::vector<Region> regions;
  for (const auto& [score, centre, size, points] : kDetector.find(*palms_, image, view)) {
    // From the wrist to the middle finger's knuckle.
    const Region region = grown(centre, size, points[2] - points[0], 0.5f, 2.6);
    if (region.is_valid()) regions.push_back(region);
  }
  return regions;
}

std::vector<Hand> HandReader::read(const Image& image, std::span<const Region> regions) const {
  if (regions.empty()) return {};
  const auto& outputs = read_crops(*landmarks_, image, regions, kCrop, {}, kSizes);
  std::vector<Hand> hands(regions.size());
  for (std::size_t k = 0; k < regions.size(); ++k) {
    const auto output = [&](std::size_t which) { return &outputs[which][k * kSizes[which]]; };
    Hand& hand = hands[k];
    for (int j = 0; j < int(Hand::kJoints); ++j) {
      hand.joints.push_back(regions[k].upright(joint_of(output(3), j)));
      hand.pixels.push_back(regions[k].locate({output(0)[3 * j], output(0)[3 * j + 1]}, kCrop));
    }
    hand.region = framing(hand.pixels);
    hand.presence = hand.region.is_valid() ? *output(1) : 0;
    hand.confidence.assign(Hand::kJoints, hand.presence);
    hand.rightness = *output(2);
  }
  return hands;
}

}  // namespace anyview
