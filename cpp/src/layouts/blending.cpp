#include "layouts/blending.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "skeleton/body.hpp"

namespace anyview {
namespace {

/// A name that begins with "_" is a left or a right joint, and so are such parts of it.
struct Recipe {
  const char* joint;
  std::vector<std::pair<std::string, float>> parts;
};

/// The better way to a joint comes first.
const Recipe kRecipes[] = {
    {"hip_centre", {{"left_hip", 0.5f}, {"right_hip", 0.5f}}},
    {"shoulder_centre", {{"left_shoulder", 0.5f}, {"right_shoulder", 0.5f}}},
    {"spine", {{"torso", 1}}},
    {"torso", {{"hip_centre", 0.5f}, {"shoulder_centre", 0.5f}}},
    {"neck", {{"shoulder_centre", 0.7f}, {"head", 0.3f}}},
    {"head", {{"left_ear", 0.5f}, {"right_ear", 0.5f}}},
    {"head", {{"nose", 1}}},
    {"head", {{"head_top", 0.65f}, {"shoulder_centre", 0.35f}}},
    {"head_top", {{"head", 1.5f}, {"shoulder_centre", -0.5f}}},
    {"_wrist", {{"_hand", 0.8f}, {"_elbow", 0.2f}}},
    {"_hand", {{"_index", 0.5f}, {"_pinky", 0.5f}}},
    {"_hand", {{"_wrist", 1.25f}, {"_elbow", -0.25f}}},
    {"_hand_tip", {{"_hand", 1.8f}, {"_wrist", -0.8f}}},
    {"_index", {{"_hand", 1}}},
    {"_pinky", {{"_hand", 1}}},
    {"_thumb", {{"_hand", 0.5f}, {"_wrist", 0.5f}}},
    {"_foot", {{"_foot_index", 1}}},
    {"_foot_index", {{"_foot", 1}}},
    {"_heel", {{"_ankle", 1}}},
};

Parts place(const std::string& name, const std::map<std::string, Parts>& known,
            std::set<std::string> pending) {
  if (known.contains(name)) return known.at(name);
  if (!pending.insert(name).second) return {};
  const std::string side = name.starts_with("left_") ? "left" : "right";
  const auto sided = [&](const std::string& it) { return it.starts_with('_') ? side + it : it; };
  for (const auto& [joint, parts] : kRecipes) {
    if (sided(joint) != name) continue;
    Parts total;
    const auto add = [&](const auto& part) {
      const Parts placed = place(sided(part.first), known, pending);
      for (const auto& [at, weight] : placed) total[at] += part.second * weight;
      return !placed.empty();
    };
    if (std::ranges::all_of(parts, add)) return total;
  }
  // Which hand a lone one is, names do not tell.
  const std::string hand = "right_hand_";
  const auto other = known.find(name.starts_with(hand) ? name.substr(hand.size()) : hand + name);
  return other == known.end() ? Parts() : other->second;
}

}  // namespace

Parts place_joint(const std::string& name, const std::map<std::string, Parts>& known) {
  return place(name, known, {});
}

std::vector<std::string> common_names(const Layout& layout) {
  const auto has = [](const auto& names, const char* name) {
    return std::ranges::count(names, name);
  };
  std::map<std::string, std::string> usual;
  const char* torso[] = {"left_hip", "right_hip", "left_shoulder", "right_shoulder"};
  for (std::size_t k = 0; k < layout.torso.size(); ++k) usual[layout.torso[k]] = torso[k];
  if (!has(Body(layout).names, "shoulder_centre")) {
    usual["neck"] = "shoulder_centre";
  }
  if (!has(layout.names, "left_ankle")) {
    usual["left_foot"] = "left_ankle", usual["right_foot"] = "right_ankle";
  }
  std::vector<std::string> names = layout.names;
  for (std::string& name : names) name = usual.try_emplace(name, name).first->second;
  return names;
}

Blending::Blending(const Layout& source, const Layout& target, const std::vector<bool>& given) {
  std::map<std::string, Parts> known;
  const std::vector<std::string> names = common_names(source);
  for (std::size_t j = 0; j < names.size(); ++j) {
    if (j >= given.size() || given[j]) known[names[j]] = {{j, 1}};
  }
  for (const std::string& name : common_names(target)) joints.push_back(place_joint(name, known));
}

std::vector<bool> ever_given(Points points) {
  std::vector<bool> given(points.count);
  for (std::size_t j = 0; j < points.count; ++j) {
    for (std::size_t k = 0; k < points.frames && !given[j]; ++k) {
      const std::span point(points.at(k, j), points.width);
      given[j] = std::ranges::none_of(point, [](float value) { return std::isnan(value); });
    }
  }
  return given;
}

void Blending::apply(Points points, float* out) const {
  const auto add = [&](auto width, const float* from, float weight, float* to) {
    for (std::size_t k = 0; k < points.frames; ++k) {
      for (std::size_t c = 0; c < width; ++c) to[c] += weight * from[c];
      from += points.count * width, to += joints.size() * width;
    }
  };
  std::fill_n(out, points.frames * joints.size() * points.width, 0);
  for (const Parts& parts : joints) {
    for (std::size_t k = 0; parts.empty() && k < points.frames; ++k) {
      std::fill_n(out + k * joints.size() * points.width, points.width, NAN);
    }
    for (const auto& [at, weight] : parts) {
      points.width == 3
          ? add(std::integral_constant<std::size_t, 3>(), points.at(0, at), weight, out)
          : add(points.width, points.at(0, at), weight, out);
    }
    out += points.width;
  }
}

void Blending::rate(Points confidence, float* out) const {
  for (const Parts& parts : joints) {
    const auto trust = [&](std::size_t k) -> float& { return out[k * joints.size()]; };
    for (std::size_t k = 0; k < confidence.frames; ++k) trust(k) = !parts.empty();
    for (const auto& [at, weight] : parts) {
      for (std::size_t k = 0; k < confidence.frames; ++k) {
        trust(k) = std::min(trust(k), *confidence.at(k, at));
      }
    }
    ++out;
  }
}

Blended Blending::operator()(std::span<const float> points,
                             std::span<const float> confidence) const {
  Blended out{std::vector<float>(3 * joints.size()), std::vector<float>(joints.size())};
  apply({points.data(), 1, confidence.size(), 3}, out.joints.data());
  rate({confidence.data(), 1, confidence.size(), 1}, out.confidence.data());
  return out;
}

std::string conversion_fault(const Layout& source, const Layout& target) {
  const Blending blending(source, target);
  // A torso always converts, but says little by itself.
  std::size_t telling = 0, missing = 0;
  for (std::size_t j = 0; j < target.names.size(); ++j) {
    const auto is_in = [&](const auto& names) {
      return std::ranges::count(names, target.names[j]);
    };
    const bool tells = target.torso.empty() || (is_in(target.pairs) && !is_in(target.torso));
    if (tells && !target.parents[j].empty()) ++telling, missing += blending.joints[j].empty();
  }
  if (target.torso.empty() ? 2 * missing <= telling : !missing || missing < telling) return "";
  if (target.name == "hand21" && !source.torso.empty()) {
    return "the layout " + source.name +
           " has no fingers, and the model is of a hand; give it hand21 or blazepose75 skeletons";
  }
  return "the layout " + source.name + " has no limb in common with " + target.name +
         "; give the joints names such as left_elbow and left_wrist";
}

}  // namespace anyview
