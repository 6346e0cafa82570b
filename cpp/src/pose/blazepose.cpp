#include "pose/blazepose.hpp"

#include <algorithm>

#include "pose/crop.hpp"
#include "pose/detector.hpp"

namespace anyview {
namespace {

constexpr Detector::Grid kGrids[] = {{28, 2}, {14, 2}, {7, 6}};
constexpr Detector kDetector{224, {-1, 1, true}, 4, kGrids};

constexpr int kCrop = 256, kCells = 64, kCell = kCrop / kCells, kReach = 4;
/// The two landmarks after the joints are the body's centre and a point on a circle around it.
constexpr std::size_t kJoints = 33, kLandmarks = 39;
constexpr double kSidesPerRadius = 2.5;
/// Pixels with depth, visibility and presence; a person's presence; two heatmaps; metres.
constexpr std::size_t kSizes[] = {5 * kLandmarks, 1, 2 * kCells * kCells, 3 * kLandmarks};

/// Moves a point to the centroid of the heat around it, if that heat is strong.
Point refined(Point point, const float* heatmap) {
  if (!(point.x >= 0 && point.y >= 0 && point.x < kCrop && point.y < kCrop)) return point;
  const int x = int(point.x) / kCell, y = int(point.y) / kCell;
  Point sum{};
  float total = 0, peak = 0;
  for (int row = std::max(y - kReach, 0); row <= std::min(y + kReach, kCells - 1); ++row) {
    for (int column = std::max(x - kReach, 0); column <= std::min(x + kReach, kCells - 1);
         ++column) {
      const float heat = sigmoid(heatmap[row * kCells + column]);
      sum = sum + heat * Point{float(column), float(row)};
      total += heat, peak = std::max(peak, heat);
    }
  }
  return peak < 0.5f ? point : kCell / total * sum;
}

/// Whether `refined` may read this row. A user's network may give fewer values than it should.
bool has_guide_near(const Network::Outputs& outputs, std::size_t crop, int row) {
  if (outputs[0].size() < (crop + 1) * kSizes[0]) return false;
  const auto is_near = [&](std::size_t j) {
    return std::abs(std::floor(outputs[0][crop * kSizes[0] + 5 * j + 1] / kCell) - float(row)) <=
           kReach;
  };
  return is_near(kJoints) || is_near(kJoints + 1);
}

/// The mean absolute log ratio of the bones to a person's, each by how well it is seen.
///
/// The network gives everybody the same bones, whatever their real size. Where it cannot tell how
/// a limb lies, it averages its guesses, and the bone comes out short.
float misfit(const Pose& pose, const Image& image) {
  // Between the ears, between the shoulders, and then both upper arms, forearms, thighs and shins.
  constexpr struct {
    std::size_t start, end;
    float metres;
  } kBones[] = {{7, 8, 0.145f},  {11, 12, 0.33f}, {11, 13, 0.25f}, {12, 14, 0.25f},
                {13, 15, 0.24f}, {14, 16, 0.24f}, {23, 25, 0.40f}, {24, 26, 0.40f},
                {25, 27, 0.38f}, {26, 28, 0.38f}};
  constexpr float kUsual = 0.1f;
  float sum = 0, total = 0;
  for (const auto [start, end, metres] : kBones) {
    // A bone that leaves the picture counts as a usual one, since people are often cut off.
    const bool shown = pose.pixels[start].is_in(image) && pose.pixels[end].is_in(image);
    const float ratio = (pose.joints[end] - pose.joints[start]).length() / metres;
    const float weight = shown ? std::min(pose.confidence[start], pose.confidence[end]) + 1e-6f : 1;
    sum += weight * (shown ? std::abs(std::log(ratio + 1e-6f)) : kUsual);
    total += weight;
  }
  return sum / total;
}

}  // namespace

Layout BlazePose::joints() {
  Layout layout{"blazepose33", {"nose"}, {"shoulder_centre"}, {}, {}};
  const auto add = [&](const std::string& name, const std::string& parent) {
    layout.names.push_back(name), layout.parents.push_back(parent);
  };
  for (const std::string side : {"left_", "right_"}) {
    for (const char* name : {"eye_inner", "eye", "eye_outer"}) add(side + name, "");
  }
  // A parent that begins with "_" is on its child's side.
  const std::pair<const char*, std::string> tree[] = {
      {"ear", "nose"},         {"mouth", ""},       {"shoulder", "shoulder_centre"},
      {"elbow", "_shoulder"},  {"wrist", "_elbow"}, {"pinky", ""},
      {"index", "_wrist"},     {"thumb", ""},       {"hip", "hip_centre"},
      {"knee", "_hip"},        {"ankle", "_knee"},  {"heel", ""},
      {"foot_index", "_ankle"}};
  for (const auto& [name, parent] : tree) {
    for (const std::string side : {"left", "right"}) {
      add(side + "_" + name, parent.starts_with('_') ? side + parent : parent);
    }
  }
  for (const std::string& name : layout.names) {
    if (name.starts_with("left"))
      layout.pairs.insert(layout.pairs.end(), {name, "right" + name.substr(4)});
  }
  layout.torso = {"left_hip", "right_hip", "left_shoulder", "right_shoulder"};
  return layout;
}

BlazePose::BlazePose(std::shared_ptr<const Network> detector,
                     std::shared_ptr<const Network> landmarks, bool smoothed, std::string name)
    : Estimator(joints(), kFilters, smoothed),
      detector_(std::move(detector)),
      landmarks_(std::move(landmarks)),
      name_(std::move(name)) {}

std::vector<Detection> BlazePose::detect(const Frame& frame, const Region& view) const {
  std::vector<Detection> people;
  for (const auto& [score, centre, size, points] : kDetector.find(*detector_, frame.image, view)) {
    people.push_back({Region::around(points[0], points[1], kSidesPerRadius), score});
  }
  return people;
}

std::vector<Pose> BlazePose::estimate(const Frame& frame, std::span<const Region> regions) const {
  const auto& outputs =
      read_crops(*landmarks_, frame.image, regions, kCrop, {}, kSizes, name_, has_guide_near);
  std::vector<Pose> poses(regions.size());
  for (std::size_t k = 0; k < regions.size(); ++k) {
    const auto output = [&](std::size_t which) { return &outputs[which][k * kSizes[which]]; };
    const auto landmark = [&](std::size_t j) {
      return Point{output(0)[5 * j], output(0)[5 * j + 1]};
    };
    const auto guide = [&](std::size_t j) {
      const Point point = refined(landmark(kJoints + j), output(2) + j * kCells * kCells);
      return regions[k].locate(point, kCrop);
    };
    Pose& pose = poses[k];
    for (std::size_t j = 0; j < kJoints; ++j) {
      pose.joints.push_back(regions[k].upright(joint_of(output(3), int(j))));
      pose.confidence.push_back(sigmoid(output(0)[5 * j + 3]));
      pose.pixels.push_back(regions[k].locate(landmark(j), kCrop));
    }
    pose.region = Region::around(guide(0), guide(1), kSidesPerRadius);
    pose.presence = *output(1);
    pose.misfit = misfit(pose, frame.image);
  }
  return poses;
}

}  // namespace anyview
