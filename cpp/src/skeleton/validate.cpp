#include "skeleton/validate.hpp"

#include <cmath>
#include <string>

#include "anyview/limits.hpp"
#include "kernels/skeleton.hpp"
#include "support/require.hpp"

namespace anyview {

Steps::Steps(std::span<const double> times) {
  for (std::size_t k = 1; k < times.size(); ++k) add(times[k] - times[k - 1]);
}

void Steps::require_seconds() const {
  require(are_seconds(),
          "times must be seconds, but most frames are 1 or more apart (are these milliseconds or "
          "frame numbers?)");
}

void validate_times(std::span<const double> times) {
  for (std::size_t k = 0; k < times.size(); ++k) {
    require(std::abs(times[k]) <= limits::kSeconds,
            "times must be finite seconds, at most 1e11 (are these milliseconds?)");
    if (k > 0 && times[k] < times[k - 1]) {
      throw InputError("times are out of order: frame " + std::to_string(k) +
                       " comes before the frame that precedes it");
    }
  }
}

bool validate_coordinates(std::span<const float> coordinates) {
  const float sum = dispatch(
      [&]<Isa I> { return kernels::absolute_sum<I>(coordinates.data(), coordinates.size()); });
  if (sum <= limits::kCoordinate) return true;
  for (const float value : coordinates) {
    require(!(std::abs(value) > limits::kCoordinate),
            "a coordinate is infinite or larger than 1e9; mark a missing joint with NaN");
  }
  return !std::isnan(sum);
}

void validate_sizes(const Clip& clip, std::size_t joints) {
  const std::size_t frames = clip.times.size();
  require(frames > 0, "the clip has no frames");
  require(frames <= limits::kFrames, "a clip may have at most 10,000,000 frames");
  if (clip.joints.size() != frames * joints * 3) {
    throw InputError("expected " + std::to_string(joints) + " x 3 coordinates for each time");
  }
  require(clip.confidence.empty() || clip.confidence.size() == frames * joints,
          "confidence needs one value for each joint of each frame");
}

bool validate(const Clip& clip, std::size_t joints) {
  validate_sizes(clip, joints);
  validate_times(clip.times);
  if (!clip.sparse) Steps(clip.times).require_seconds();
  return validate_coordinates(clip.joints);
}

}  // namespace anyview
