#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "anyview/layout.hpp"

namespace anyview {

/// A joint as a weighted sum of a frame's points. The weights add up to one, so it moves with the
/// body. Empty for a joint that cannot be placed.
using Parts = std::map<std::size_t, float>;

/// A joint with one of the usual names, from those that are known.
Parts place_joint(const std::string& name, const std::map<std::string, Parts>& known);

/// The layout's names, with the usual words in place of its own.
std::vector<std::string> common_names(const Layout& layout);

struct Blended {
  std::vector<float> joints, confidence;
};

/// Expresses the skeletons of one layout in another.
class Blending {
 public:
  /// Throws InputError if the two have no limb in common.
  Blending(const Layout& source, const Layout& target);

  /// A joint that cannot be placed is NaN. A placed one is as sure as its least sure part.
  Blended operator()(std::span<const float> joints, std::span<const float> confidence) const;

 private:
  std::vector<Parts> joints_;
};

}  // namespace anyview
