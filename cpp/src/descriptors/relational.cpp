// Random units on channels that do not depend on the camera, pooled over time.

#include <algorithm>

#include "descriptors/relational_channels.hpp"
#include "kernels/relational_units.hpp"

namespace anyview {
namespace {

using kernels::kGroupInputs, kernels::kGroupUnits, kernels::kPairFeatures;

constexpr int kMaxPairs = 4096;

/// Its features are three blocks. The first is the same for a clip and its mirror image, at any
/// pace. The second, which changes sign in a mirror, and the third, which follows the pace, reuse
/// the first few units, and may be empty.
class Relational final : public RelationalChannels {
 public:
  explicit Relational(const Record& record)
      : RelationalChannels(record),
        pairs_(record.integer("unit_pairs", 1, kMaxPairs)),
        sided_(kPairFeatures * record.integer("sided_pairs", 0, int(pairs_))),
        paced_(kPairFeatures * record.integer("paced_pairs", 0, int(pairs_))),
        inputs_(
            record.integers("unit_inputs", 2 * pairs_ * kGroupInputs, 0, int(channel_count()) - 1)),
        weights_(
            record.floats("unit_weights", 2 * pairs_ * (kGroupInputs + 1) * kGroupUnits, 1e4f)),
        pace_limits_(record.floats("pace_limits", 2 * kPaces, 100)) {}

  std::size_t size() const override { return pairs_ * kPairFeatures + sided_ + kPaces * paced_; }

  void describe(Curve curve, float* features, Scratch& scratch) const override {
    kernels::Paths paths;
    const Paces paces = trace(curve, paths, scratch);

    const std::size_t even = pairs_ * kPairFeatures;
    float* channels = scratch.take<float>(channel_count() * kernels::kSteps);
    float* mirrored = scratch.take<float>(even);
    const kernels::Units units{pairs_, inputs_.data(), weights_.data()};
    for (float* pooled : {features, mirrored}) {
      next_image(paths, channels);
      dispatch([&]<Isa I> { kernels::pool_units<I>(channels, units, pooled); });
    }
    dispatch([&]<Isa I> { kernels::merge_images<I>(features, mirrored, even, sided_); });

    float* out = std::copy_n(mirrored, sided_, features + even);
    for (std::size_t i = 0; i < kPaces; ++i) {
      const float low = pace_limits_[i], high = pace_limits_[kPaces + i];
      const float pace = std::min(std::max(paces[i], low), high) - 0.5f * (low + high);
      out = std::transform(features, features + paced_, out, [=](float x) { return pace * x; });
    }
  }

 private:
  std::size_t pairs_, sided_, paced_;
  Record::Integers inputs_;
  Record::Floats weights_, pace_limits_;
};

}  // namespace

std::unique_ptr<Descriptor> make_relational(const Record& record) {
  return std::make_unique<Relational>(record);
}

}  // namespace anyview
