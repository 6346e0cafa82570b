#pragma once

#include <map>

#include "tracking/search.hpp"

namespace anyview {

/// The searches of one frame, and how they tell people from furniture. No crop is read twice.
class Probe {
 public:
  Probe(const Reader& reader, const Frame& searched) : frame(searched), reader_(reader) {}

  /// Whether the networks have run so often that further views should wait for the next frame.
  bool is_spent() const { return detections_ + readings_.size() >= kTracking.search.runs; }

  std::vector<Detection> detect(const Region& view);
  /// Moves the region until the network is `sure` of a person and content with the crop.
  std::optional<Pose> home_in(Region region, float sure);
  /// The share of the limbs that is seen, and not guessed.
  float share_seen(const Pose& pose) const;
  /// How far the limbs move with the crop, in sides of the region, or 0 if they are steady. The
  /// network sees a person in many things, but the same pose from every crop only in people.
  double unsteadiness(const Pose& pose);
  /// Weighs a new pose and, while it looks human, other crops, so that nobody has to wait.
  void examine(const Pose& pose, Anatomy& anatomy);

  const Frame& frame;

 private:
  const Pose& read(const Region& region);

  const Reader& reader_;
  const std::vector<std::size_t>& limbs_ = reader_.build.limbs;
  std::map<std::array<double, 4>, Pose> readings_;
  std::size_t detections_ = 0;
};

}  // namespace anyview
