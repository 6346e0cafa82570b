#pragma once

// Settles front/back and left/right flips by finding the steadiest path through a track. Each frame
// offers the network's readings and relabelled copies of the first. The Viterbi algorithm weighs
// the jumps between frames against a price for each second spent away from the first reading.

#include <cstdint>

#include "pose/estimator.hpp"
#include "tracking/build.hpp"

namespace anyview {

/// What the network read of one person in one frame: usually one pose, more when it had doubts.
using Readings = std::vector<Pose>;

/// One of a frame's offers, as `Settler` numbers them.
Pose offer(const Build& build, const Readings& readings, std::size_t choice);

/// The Viterbi recursion, one frame at a time.
class Settler {
 public:
  explicit Settler(const Build& build) : build_(build) {}

  /// The best offer of this frame, given the frames so far.
  std::size_t push(double seconds, const Readings& readings);
  /// For each offer of the last frame, the one before it on its best path.
  const std::vector<std::uint8_t>& origins() const { return origins_; }
  /// Root mean square metres from the limbs of the last best offer to those of `pose`.
  double jump(const Pose& pose) const;

 private:
  using Limbs = std::vector<Vector>;
  Limbs limbs_of(const Pose& pose) const;

  const Build& build_;
  double seconds_ = 0;
  std::vector<Limbs> offers_;
  std::vector<double> costs_;
  std::vector<std::uint8_t> origins_;
  std::size_t choice_ = 0;
};

}  // namespace anyview
