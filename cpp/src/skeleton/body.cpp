#include "skeleton/body.hpp"

#include <algorithm>
#include <numeric>

#include "anyview/limits.hpp"
#include "support/require.hpp"

namespace anyview {
namespace {

constexpr const char *kHipCentre = "hip_centre", *kShoulderCentre = "shoulder_centre";
constexpr const char* kAnchor = "anchor";

int position(const std::vector<std::string>& names, const std::string& name) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? -1 : int(found - names.begin());
}

int known_position(const std::vector<std::string>& names, const std::string& name) {
  const int index = position(names, name);
  if (index < 0) throw InputError("the layout's tree has no joint '" + name + "'");
  return index;
}

void validate(const Layout& layout) {
  require(layout.names.size() <= limits::kJoints, "a layout may have at most 256 joints");
  require(layout.parents.size() == layout.names.size(), "a layout needs one parent per joint");
  require(layout.torso.size() == 4 || layout.torso.empty(),
          "a layout's torso is two hips and two shoulders");
  require(layout.pairs.size() % 2 == 0 && layout.pairs.size() <= layout.names.size(),
          "a layout's pairs are one left and one right joint each");
  for (const std::string& name : layout.names) {
    require(!name.empty() && std::ranges::count(layout.names, name) == 1,
            "a layout's joints need distinct names");
  }
  for (const std::string& name : layout.pairs) {
    known_position(layout.names, name);
    require(std::ranges::count(layout.pairs, name) == 1, "a joint may be in one pair only");
  }
}

/// Whether its first joint hangs from a root that is derived from it, as a lone hand's wrist does.
bool is_anchored(const Layout& layout) {
  return layout.torso.empty() && !layout.parents.empty() && layout.parents[0] == kAnchor &&
         position(layout.names, kAnchor) < 0;
}

/// The first parent that has none itself.
std::string root_of(const Layout& layout) {
  for (const std::string& name : layout.parents) {
    const int own = position(layout.names, name);
    if (own >= 0 && layout.parents[own].empty()) return name;
  }
  require(!layout.torso.empty(), "a layout needs a tree that starts at one of its joints");
  return kHipCentre;
}

/// Those of a tree that is the same as a built-in layout's.
std::vector<int> hands_of(const Layout& layout, const Body& body) {
  const int count = is_anchored(layout) ? 1 : layout.name == "blazepose75" ? 2 : 0;
  std::vector<int> wrists;
  for (int left = count; left > 0; --left) {
    const int wrist = int(body.size()) - left * kHandJoints;
    if (wrist < 1 || (count == 2 && !body.is_human)) return {};
    for (int joint = 1; joint < kHandJoints; ++joint) {
      if (body.parents[wrist + joint] != wrist + (joint % 4 == 1 ? 0 : joint - 1)) return {};
    }
    wrists.push_back(wrist);
  }
  return wrists;
}

/// Four joints that give axes to a tree without a torso: the root twice, and two far from each
/// other, which are twins if there are any.
kernels::Torso corners_of(const Body& body) {
  if (body.is_hand()) {
    const int wrist = body.hands[0];
    return {wrist, wrist, wrist + 5, wrist + 17};  // The outer knuckles
  }
  const int last = int(body.size()) - 1;
  for (int joint = 1; joint < last; ++joint) {
    if (body.mirror[joint] > joint) return {0, 0, joint, body.mirror[joint]};
  }
  const int child =
      last - int(std::find(body.parents.rbegin(), body.parents.rend(), 0) - body.parents.rbegin());
  return {0, 0, 1, child > 1 ? child : last};
}

}  // namespace

Body::Body(const Layout& layout)
    : layout_joints(layout.names.size()), is_human(!layout.torso.empty()) {
  validate(layout);
  const auto add = [&](const std::string& name, int parent, std::size_t first_of_torso = 0) {
    const int own = position(layout.names, name);
    const auto source = [&](std::size_t side) {
      return own >= 0 ? own : known_position(layout.names, layout.torso[first_of_torso + side]);
    };
    sources.push_back({source(0), source(1)});
    names.push_back(name);
    parents.push_back(parent);
  };
  if (is_anchored(layout)) {
    sources = {{0, 0}}, names = {kAnchor}, parents = {0};
  } else {
    add(root_of(layout), 0);
  }
  if (is_human && position(layout.parents, kShoulderCentre) >= 0 &&
      position(layout.names, kShoulderCentre) < 0) {
    add(kShoulderCentre, 0, 2);
  }
  for (std::size_t placed = 0; placed < size();) {
    placed = size();
    for (std::size_t j = 0; j < layout_joints; ++j) {
      const int parent = position(names, layout.parents[j]);
      if (parent >= 0 && position(names, layout.names[j]) < 0) add(layout.names[j], parent);
    }
  }
  for (std::size_t j = 0; j < layout_joints; ++j) {
    if (!layout.parents[j].empty() && position(names, layout.names[j]) <= 0) {
      throw InputError("the parents of joint '" + layout.names[j] + "' do not lead to " + names[0]);
    }
  }

  next.resize(size());
  std::iota(next.begin(), next.end(), 0);
  for (int j = int(size()) - 1; j > 0; --j) next[parents[j]] = j;
  nose = position(names, "nose");

  mirror.resize(size());
  std::iota(mirror.begin(), mirror.end(), 0);
  for (std::size_t i = 0; i < layout.pairs.size(); i += 2) {
    const int left = position(names, layout.pairs[i]), right = position(names, layout.pairs[i + 1]);
    if (left > 0 && right > 0) std::swap(mirror[left], mirror[right]);
  }

  hands = hands_of(layout, *this);
  if (!is_human) {
    torso = corners_of(*this), legs = {0, 0};
    return;
  }
  const auto corner = [&](std::size_t i) { return known_position(names, layout.torso[i]); };
  torso = {corner(0), corner(1), corner(2), corner(3)};
  legs = {torso.left_hip, torso.right_hip};
  for (int j = 1; j < int(size()); ++j) {
    if (std::ranges::count(legs, parents[j])) legs.push_back(j);
  }
  for (int j = 1; j < int(size()); ++j) {
    const bool starts = parents[j] > 0 && parents[j] == parents[torso.left_shoulder] &&
                        j != torso.left_shoulder && j != torso.right_shoulder;
    if (starts || std::ranges::count(head, parents[j])) head.push_back(j);
  }
}

}  // namespace anyview
