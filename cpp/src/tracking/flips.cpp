#include "tracking/flips.hpp"

#include <algorithm>

#include "tracking/settings.hpp"

namespace anyview {
namespace {

constexpr auto kFlips = kTracking.flips;

/// The first reading's offers. Those of the other readings follow.
enum Relabelling : std::size_t { as_read, sides, sides_and_depth, legs, kRelabellings };

double mean_square(const std::vector<Vector>& a, const std::vector<Vector>& b) {
  double sum = 0;
  for (std::size_t k = 0; k < a.size(); ++k) sum += (a[k] - b[k]).dot(a[k] - b[k]);
  return sum / double(a.size());
}

}  // namespace

Pose offer(const Build& build, const Readings& readings, std::size_t choice) {
  if (choice == as_read || choice >= kRelabellings) {
    return readings[choice ? choice - kRelabellings + 1 : 0];
  }
  Pose pose = readings[0];
  for (const auto& [left, right] : choice == legs ? build.twins_in_legs : build.twins) {
    std::swap(pose.joints[left], pose.joints[right]);
    std::swap(pose.confidence[left], pose.confidence[right]);
    std::swap(pose.pixels[left], pose.pixels[right]);
  }
  if (choice == sides_and_depth) {
    for (Vector& joint : pose.joints) joint.z = -joint.z;
  }
  return pose;
}

Settler::Limbs Settler::limbs_of(const Pose& pose) const {
  Limbs limbs;
  for (const std::size_t j : build_.limbs) {
    limbs.push_back(std::isfinite(pose.joints[j].length()) ? pose.joints[j] : Vector{});
  }
  return limbs;
}

std::size_t Settler::push(double seconds, const Readings& readings) {
  const std::size_t count = kRelabellings + readings.size() - 1;
  const double step = offers_.empty() ? kFlips.jitter_seconds : seconds - seconds_;
  std::vector<Limbs> offers;
  std::vector<double> costs;
  origins_.assign(count, 0);
  for (std::size_t k = 0; k < count; ++k) {
    const Limbs& limbs = offers.emplace_back(limbs_of(offer(build_, readings, k)));
    double least = offers_.empty() ? 0 : INFINITY;
    for (std::size_t from = 0; from < offers_.size(); ++from) {
      const double move = mean_square(limbs, offers_[from]) / (step + kFlips.jitter_seconds);
      if (costs_[from] + move < least)
        least = costs_[from] + move, origins_[k] = std::uint8_t(from);
    }
    const double price = k < kRelabellings ? (k > 0) * kFlips.relabelling : kFlips.second_opinion;
    costs.push_back(least + price * std::min(step, kFlips.longest_step));
  }
  choice_ = std::size_t(std::ranges::min_element(costs) - costs.begin());
  for (const double least = costs[choice_]; double& cost : costs) cost -= least;
  seconds_ = seconds, offers_ = std::move(offers), costs_ = std::move(costs);
  return choice_;
}

double Settler::jump(const Pose& pose) const {
  return offers_.empty() ? 0 : std::sqrt(mean_square(limbs_of(pose), offers_[choice_]));
}

}  // namespace anyview
