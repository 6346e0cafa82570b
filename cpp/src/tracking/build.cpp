#include "tracking/build.hpp"

#include <algorithm>

#include "support/require.hpp"

namespace anyview {

Build::Build(const Layout& layout) : joints(layout.names.size()) {
  require(layout.torso.size() == torso.size(), "an estimator's layout needs hips and shoulders");
  // The root and derived joints come out as `joints`.
  const auto find = [&](const std::string& name) {
    return std::size_t(std::ranges::find(layout.names, name) - layout.names.begin());
  };
  const auto parent = [&](std::size_t j) { return j < joints ? find(layout.parents[j]) : joints; };
  std::ranges::transform(layout.torso, torso.begin(), find);
  const auto in_torso = [&](std::size_t j) { return std::ranges::count(torso, j) > 0; };
  const auto is_knee = [&](std::size_t j) {
    return !in_torso(j) && (parent(j) == torso[0] || parent(j) == torso[1]);
  };
  for (std::size_t j = 0; j < joints; ++j) {
    if (in_torso(j) || in_torso(parent(j)) || in_torso(parent(parent(j)))) limbs.push_back(j);
    if (is_knee(j) || is_knee(parent(j))) leg_bones.emplace_back(parent(j), j);
  }
  for (std::size_t k = 0; k + 1 < layout.pairs.size(); k += 2) {
    const Pair pair = twins.emplace_back(find(layout.pairs[k]), find(layout.pairs[k + 1]));
    for (std::size_t above = parent(pair.first); above < joints; above = parent(above)) {
      if (above == torso[0]) twins_in_legs.push_back(pair);
    }
  }
}

}  // namespace anyview
