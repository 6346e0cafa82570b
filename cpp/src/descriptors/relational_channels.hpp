#pragma once

#include <array>

#include "descriptors/table.hpp"

namespace anyview {

/// The first half of the relational descriptor: a table's channels, at even steps of a clip.
/// Training uses it alone, to learn their usual values.
class RelationalChannels : public Descriptor {
 public:
  /// The logarithms of a clip's speed, duration and number of repetitions.
  static constexpr std::size_t kPaces = 3;

  explicit RelationalChannels(const Record& record);

  std::size_t size() const override { return kPaces + table_.outputs().size() * kernels::kSteps; }

  /// Writes the paces, and then each image's channels.
  void describe(const Movement& movement, float* features, Scratch& scratch) const override;

 protected:
  struct Measures {
    /// All the table's rows.
    const float* values;
    std::array<float, kPaces> paces;
  };
  Measures measure(const Movement& movement, Scratch& scratch) const;

  const Table table_;

 private:
  /// The table's row that turns lengths into the body's own unit.
  std::size_t scale_row_;
  /// Whether one repetition, without idle time around it, stands for the clip.
  bool focuses_;
  /// Whether, of that, only the time counts in which a hand gestures.
  bool seeks_stroke_;
  /// The share of a set that may be unlike the rest.
  float strays_;
};

}  // namespace anyview
