#pragma once

#include "tracking/hand_tracker.hpp"
#include "tracking/tracker.hpp"

namespace anyview {

/// One person's frames. Joints and pixels are NaN where they were not seen.
struct Trajectory {
  std::vector<double> times;
  std::vector<Vector> joints;
  std::vector<float> confidence;
  std::vector<Point> pixels;
};

/// All that the tracker saw in a video, or in a part of one.
///
/// At each multiple of `stretch` seconds a fresh tracker takes over, if it finds everybody whom the
/// last one followed. So a core can start midway, and the skeletons do not depend on the number of
/// cores.
class Footage {
 public:
  /// `hands` may be null.
  Footage(std::shared_ptr<const Estimator> estimator, std::shared_ptr<const HandReader> hands,
          bool main_only, double stretch);

  std::size_t size() const { return moments_.size(); }
  void push(const Frame& frame);
  void push_photo(const Frame& photo);
  /// Moves in the part that begins at the next stretch, if its tracker would have taken over.
  bool append(Footage& next);

  /// With hindsight: the main person over the whole video, then the others from their first sight
  /// to their last. Hands that are seen while nobody is are the main person's.
  std::vector<Trajectory> people() const;

 private:
  struct Moment {
    double seconds;
    std::vector<Sighting> sightings;
    std::vector<HandSighting> hands;
  };
  struct Appearance {
    std::size_t moment;
    const Sighting* sighting;
  };

  Tracker fresh_tracker(double seconds) const;
  void take_over(Tracker fresh);
  void record(const Frame& frame, std::vector<Sighting> sightings);
  bool are_everybody(std::span<const Sighting> found) const;
  std::vector<Pose> steadied(std::span<const Appearance> person) const;
  /// Over the whole video if it is told in which moments there is somebody.
  Trajectory trajectory(std::span<const Appearance> person, const std::vector<bool>* peopled) const;

  std::shared_ptr<const Reader> reader_;
  std::shared_ptr<const HandReader> hand_reader_;
  bool main_only_;
  double stretch_;
  std::optional<Tracker> tracker_;
  HandTracker hands_{hand_reader_, reader_->estimator->layout};
  std::vector<Moment> moments_;
  /// Who was proven in the first frame.
  std::vector<Sighting> opening_;
};

}  // namespace anyview
