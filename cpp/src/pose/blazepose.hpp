#pragma once

#include <memory>

#include "network/network.hpp"
#include "pose/estimator.hpp"

namespace anyview {

/// BlazePose GHUM (Grishchenko et al., 2022): a person detector and a 3D landmark network.
class BlazePose final : public Estimator {
 public:
  static constexpr Filters kFilters{.joints = OneEuro{0.1, 40}, .region = OneEuro{0.01, 10}};
  static Layout joints();

  BlazePose(std::shared_ptr<const Network> detector, std::shared_ptr<const Network> landmarks,
            bool smoothed = true, std::string name = "the pose model");

  std::vector<Pose> estimate(const Frame& frame, std::span<const Region> regions) const override;
  std::vector<Detection> detect(const Frame& frame, const Region& view) const override;

 private:
  std::shared_ptr<const Network> detector_, landmarks_;
  /// Of the landmark network, which may be a user's.
  std::string name_;
};

}  // namespace anyview
