#pragma once

#include "recognition/model_data.hpp"

namespace anyview {

/// A clean clip before the head that judges it, which can be asked about changed copies of it.
class Examination {
 public:
  Examination(const Model& model, const Clip& clip) : Examination(model, clip, 1) {}
  /// For the actions between the two.
  Examination(const Model& model, const Scene& scene);

  const Head& head() const { return *head_; }
  /// Where the head's labels begin among the model's.
  std::size_t first_label() const { return first_label_; }
  Curve curve() const { return {rows_.data(), times_.data(), times_.size(), width_}; }

  /// One for each of the head's labels. `rows` stand for the first rows of curve(), or for all.
  std::vector<Opinion> opinions(std::span<const float> rows) const;

 private:
  Examination(const Model& model, const Clip& given, std::size_t people);

  /// It keeps the head alive.
  Model model_;
  const Head* head_;
  std::size_t first_label_, width_;
  std::vector<float> rows_;
  std::vector<double> times_;
  Up up_;
};

}  // namespace anyview
