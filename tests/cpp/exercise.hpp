#pragma once

#include <algorithm>
#include <anyview/anyview.hpp>
#include <cmath>
#include <numbers>
#include <vector>

/// A torso with one arm, which is raised and lowered.
struct Exercise {
  static inline const anyview::Layout kLayout = {
      "one arm",
      {"left_hip", "right_hip", "left_shoulder", "right_shoulder", "hand"},
      {"hip_centre", "hip_centre", "left_hip", "right_hip", "left_shoulder"},
      {},
      {"left_hip", "right_hip", "left_shoulder", "right_shoulder"}};
  static constexpr std::size_t kWidth = 15;
  static constexpr double kRate = 30;

  /// Up in one second and down in another, with `hold` seconds between.
  Exercise& lift(int repetitions, double height = 1, double hold = 0) {
    for (int i = 0; i < repetitions; ++i) {
      for (int k = 0; k < 2 * kRate; ++k) {
        if (k == kRate) stay(hold, height);
        add(height * (1 - std::cos(k * std::numbers::pi / kRate)) / 2);
      }
    }
    return *this;
  }

  Exercise& stay(double seconds, double height = 0) {
    for (int k = 0; k < seconds * kRate; ++k) add(height);
    return *this;
  }

  void add(double height) {
    const float hand = 0.8f + float(height);
    joints.insert(joints.end(),
                  {.1f, 1, 3, -.1f, 1, 3, .2f, 1.5f, 3, -.2f, 1.5f, 3, .3f, hand, 3.2f});
    times.push_back(double(times.size()) / kRate);
  }

  std::span<const float> frame(std::size_t k) const {
    return std::span(joints).subspan(k * kWidth, kWidth);
  }
  std::vector<anyview::Set> sets() const { return anyview::count(kLayout, {joints, times}); }
  std::vector<std::size_t> counts() const {
    std::vector<std::size_t> sizes;
    for (const anyview::Set& set : sets()) sizes.push_back(set.size());
    return sizes;
  }

  std::vector<float> joints;
  std::vector<double> times;
};
