// Random units on channels that do not depend on the camera, pooled over time.

#include <algorithm>

#include "descriptors/relational_channels.hpp"
#include "descriptors/units.hpp"
#include "support/require.hpp"

namespace anyview {
namespace {

using kernels::kPairFeatures, kernels::kSteps;

/// Its features are four blocks. The first is the same for a clip and its mirror image, at any
/// pace. The second, which changes sign in a mirror, and the third, which follows the pace, reuse
/// the first few units. The fourth holds some channels as they are, step by step. All but the
/// first may be empty.
class Relational final : public RelationalChannels {
 public:
  explicit Relational(const Record& record)
      : RelationalChannels(record),
        units_(record, channel_count()),
        sided_pairs_(record.integer("sided_pairs", 0, int(units_.pairs))),
        paced_(kPairFeatures * record.integer("paced_pairs", 0, int(units_.pairs))),
        pace_limits_(record.floats("pace_limits", Record::kAnyCount, 100)),
        paces_(pace_limits_.size() / 2) {
    require(paces_ <= kPaces && pace_limits_.size() % 2 == 0,
            "'pace_limits' must be a low and a high value for up to three paces");
    if (!record.has("path_channels")) return;
    path_channels_ =
        record.integers("path_channels", Record::kAnyCount, 0, int(channel_count()) - 1);
    path_gains_ = record.floats("path_gains", path_channels_.size(), 1e4f);
    path_mirror_ = record.number("path_mirror", 0, 1);
    require(path_channels_.size() <= channel_count(), "'path_channels' has too many values");
  }

  std::size_t size() const override {
    return (units_.pairs + sided_pairs_) * kPairFeatures + paces_ * paced_ +
           path_channels_.size() * kSteps;
  }

  void describe(Curve curve, float* features, Scratch& scratch) const override {
    kernels::Paths paths;
    const Paces paces = trace(curve, paths, scratch);

    const std::size_t count = channel_count();
    float* own = scratch.take<float>(kernels::Images::floats_for(count));
    float* mirrored = own + count * kSteps;
    next_image(paths, own);
    next_image(paths, mirrored);
    dispatch([&]<Isa I> {
      kernels::pool_units<I>({own, count}, units_.view(), sided_pairs_, features);
    });

    float* out = features + (units_.pairs + sided_pairs_) * kPairFeatures;
    for (std::size_t i = 0; i < paces_; ++i) {
      const float low = pace_limits_[i], high = pace_limits_[paces_ + i];
      const float pace = std::min(std::max(paces[i], low), high) - 0.5f * (low + high);
      out = std::transform(features, features + paced_, out, [=](float x) { return pace * x; });
    }
    for (std::size_t i = 0; i < path_channels_.size(); ++i) {
      const std::size_t at = path_channels_[i] * kSteps;
      const float a = (1 - path_mirror_) * path_gains_[i], b = path_mirror_ * path_gains_[i];
      out = std::transform(own + at, own + at + kSteps, mirrored + at, out,
                           [=](float x, float y) { return a * x + b * y; });
    }
  }

 private:
  Units units_;
  std::size_t sided_pairs_, paced_;
  Record::Floats pace_limits_;
  std::size_t paces_;
  Record::Integers path_channels_;
  Record::Floats path_gains_;
  /// The mirror image's share in the paths.
  float path_mirror_ = 0;
};

}  // namespace

std::unique_ptr<Descriptor> make_relational(const Record& record) {
  return std::make_unique<Relational>(record);
}

}  // namespace anyview
