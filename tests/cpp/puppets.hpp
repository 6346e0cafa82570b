#pragma once

#include <functional>

#include "anyview/video.hpp"
#include "pose/estimator.hpp"
#include "stored.hpp"

/// People who play the stored recording in a grey room, and an estimator that reads their script.
namespace puppets {

inline constexpr int kWidth = 320, kHeight = 120;

struct Puppet {
  float x;
  unsigned char red;
  /// The frame of the recording.
  std::size_t frame;
};
using Script = std::function<std::vector<Puppet>(double seconds)>;

class Puppeteer : public anyview::Estimator {
 public:
  explicit Puppeteer(Script script)
      : Estimator(stored::model("ksc").layout(), {}, true), script_(std::move(script)) {}

  std::vector<anyview::Detection> detect(const anyview::Frame& frame,
                                         const anyview::Region&) const override {
    std::vector<anyview::Detection> found;
    for (const Puppet& each : script_(frame.seconds)) found.push_back({pose(each).region, 1});
    return found;
  }

  std::vector<anyview::Pose> estimate(const anyview::Frame& frame,
                                      std::span<const anyview::Region> regions) const override {
    std::vector<anyview::Pose> poses;
    for (const anyview::Region& region : regions) {
      poses.emplace_back(pose({})).presence = 0;
      for (const Puppet& each : script_(frame.seconds)) {
        if (pose(each).region.distance(region) < 0.17) poses.back() = pose(each);
      }
    }
    return poses;
  }

  /// Pushes the picture at this time.
  template <class Receiver>
  auto play(Receiver& receiver, double seconds) const {
    std::vector<unsigned char> pixels(3 * kWidth * kHeight, 128);
    for (const Puppet& each : script_(seconds)) {
      for (int row = 10; row < kHeight - 10; ++row) {
        for (int column = int(each.x) - 30; column < int(each.x) + 30; ++column) {
          unsigned char* pixel = &pixels[std::size_t(3 * (row * kWidth + column))];
          pixel[0] = each.red, pixel[1] = 40, pixel[2] = (unsigned char)(255 - each.red);
          if (row < 20 && each.frame % 2) pixel[1] = 255;  // So that the picture shows movement.
        }
      }
    }
    return receiver.push(anyview::Image::rgb(pixels.data(), kWidth, kHeight), seconds);
  }

 private:
  anyview::Pose pose(const Puppet& puppet) const {
    const float* row = recording_.frames(puppet.frame % recording_.times.size(), 1).joints.data();
    anyview::Pose result{{}, std::vector(stored::kJoints, 1.0f), {}, {puppet.x, kHeight / 2, 100}};
    for (int j = 0; j < int(stored::kJoints); ++j) {
      const anyview::Vector joint = anyview::joint_of(row, j),
                            shown = joint - anyview::joint_of(row, 2);
      result.joints.push_back(joint);
      result.pixels.push_back({puppet.x + 40 * shown.x, kHeight / 2 - 40 * shown.y});
    }
    return result;
  }

  Script script_;
  stored::Recording recording_;
};

inline std::size_t frame_at(double seconds) { return std::size_t(seconds * 15 + 0.5); }

inline anyview::VideoStream stream_for(const std::shared_ptr<Puppeteer>& puppeteer,
                                       const char* version = "version1") {
  return {
      stored::model("relational", version), anyview::LiveTracker(puppeteer, nullptr, 4, 15), {}};
}

}  // namespace puppets
