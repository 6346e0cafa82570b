#pragma once

#include "pose/estimator.hpp"
#include "tracking/build.hpp"

namespace anyview {

/// The colours that a person wears: some on the torso, and then as many on the legs.
struct Look {
  static constexpr std::size_t kInPart = 24;

  /// Colours are shares of `white`, so that they stay as they are when the light changes.
  Look(const Image& image, const Pose& pose, const Build& build, float white);

  /// How unlike two looks are, torso to torso and legs to legs. NaN if they share no part.
  float difference(const Look& other) const;
  /// How new each part's colours are to all of a known look, since legs can hide their own torso.
  std::array<float, 2> novelty(const Look& known) const;
  /// How many parts have new colours.
  int new_parts(const Look& known) const;

  /// NaN outside the picture.
  std::array<Vector, 2 * kInPart> colours;
};

/// What one person has worn over the last second or two.
class Clothes {
 public:
  Clothes(const Look& look, double seconds)
      : usual_(look), last_(look), found_at_(seconds), alike_at_(seconds) {}

  const Look& usual() const { return usual_; }
  float unlike() const { return unlike_; }
  /// Whether the person has put on a coat, or the skeleton has slid onto a passer-by.
  bool have_changed() const;
  bool have_moved_to(const Look& look) const;

  /// Takes the next look, unless its colours are new all over or all at once.
  bool accept(const Look& look, double seconds);

 private:
  Look usual_, last_;
  float unlike_ = 0;
  double found_at_, alike_at_;
  std::size_t renewed_ = 0;
};

}  // namespace anyview
