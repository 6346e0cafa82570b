#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace anyview {

/// One linear machine per class.
class Machines {
 public:
  /// Borrows the weights, which are classes x features, and the bias.
  Machines(std::span<const float> weights, std::span<const float> bias)
      : weights_(weights), bias_(bias) {}

  /// The same, reading a copy of the weights in half precision where the processor can. Fetching
  /// the weights takes longer than multiplying by them.
  Machines narrowed() const;

  std::size_t size() const { return bias_.size(); }

  /// Writes clips x classes scores.
  void score(const float* features, std::size_t clips, float* scores) const {
    score_rows(0, size(), features, clips, scores);
  }

  /// One class's score for one clip.
  float score_of(std::size_t label, const float* features) const;

 private:
  void score_rows(std::size_t first, std::size_t rows, const float* features, std::size_t clips,
                  float* scores) const;

  std::span<const float> weights_, bias_;
  std::vector<std::uint16_t> halves_;
  float half_unit_ = 0;
};

}  // namespace anyview
