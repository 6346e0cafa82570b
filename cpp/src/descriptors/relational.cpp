// Random units on channels that do not depend on the camera, pooled over time.

#include <algorithm>

#include "descriptors/relational_channels.hpp"
#include "kernels/linear.hpp"
#include "kernels/relational_units.hpp"
#include "support/require.hpp"

namespace anyview {
namespace {

using namespace kernels;

constexpr int kMaxPairs = 4096;

/// Its features are four blocks. The first is the same for all the table's images, at any pace. The
/// second, which changes sign in a mirror, and the third, which follows the pace, reuse the first
/// few units. The fourth holds some channels as they are, step by step. All but the first may be
/// empty.
class Relational final : public RelationalChannels {
 public:
  explicit Relational(const Record& record)
      : RelationalChannels(record),
        pairs_(record.integer("unit_pairs", 1, kMaxPairs)),
        inputs_(record.integers("unit_inputs", 2 * pairs_ * kGroupInputs, 0, last_channel())),
        weights_(
            record.floats("unit_weights", 2 * pairs_ * (kGroupInputs + 1) * kGroupUnits, 1e4f)),
        sided_pairs_(record.integer("sided_pairs", 0, table_.images() == 2 ? int(pairs_) : 0)),
        paced_(kPairFeatures * record.integer("paced_pairs", 0, int(pairs_))),
        pace_limits_(record.floats("pace_limits", Record::kAnyCount, 100)),
        paces_(pace_limits_.size() / 2) {
    require(paces_ <= kPaces && pace_limits_.size() % 2 == 0,
            "'pace_limits' must be a low and a high value for up to three paces");
    if (!record.has("path_channels")) return;
    path_channels_ = record.integers("path_channels", Record::kAnyCount, 0, last_channel());
    path_gains_ = record.floats("path_gains", path_channels_.size(), 1e4f);
    path_mirror_ = record.number("path_mirror", 0, 1);
    require(path_channels_.size() <= table_.channels(), "'path_channels' has too many values");
  }

  std::size_t size() const override {
    return (pairs_ + sided_pairs_) * kPairFeatures + paces_ * paced_ +
           path_channels_.size() * kSteps;
  }

  void describe(const Movement& movement, float* features, Scratch& scratch) const override {
    const Measures measures = measure(movement, scratch);
    const std::size_t count = table_.channels(), pooled = pairs_ * kPairFeatures;
    const std::int32_t* rows = table_.outputs().data();
    float* room = scratch.take<float>(2 * count * kSteps);
    const auto pool = [&](std::size_t image, float* out) {
      const Images images{measures.values, rows + image * count, count, room};
      const Units units{pairs_, inputs_.data(), weights_.data()};
      dispatch([&]<Isa I> { pool_units<I>(images, units, sided_pairs_, out); });
    };
    pool(0, features);
    for (std::size_t image = 2; image < table_.images(); image += 2) {
      float* more = scratch.take<float>(pooled);
      pool(image, more);
      std::transform(features, features + pooled, more, features, std::plus());
    }
    if (table_.images() > 2) dispatch([&]<Isa I> { rescale<I>(features, pooled, 1, 1e-12f); });

    float* out = features + pooled + sided_pairs_ * kPairFeatures;
    for (std::size_t i = 0; i < paces_; ++i) {
      const float low = pace_limits_[i], high = pace_limits_[paces_ + i];
      const float pace = std::min(std::max(measures.paces[i], low), high) - 0.5f * (low + high);
      out = std::transform(features, features + paced_, out, [=](float x) { return pace * x; });
    }
    for (std::size_t i = 0; i < path_channels_.size(); ++i) {
      const float* own = measures.values + rows[path_channels_[i]] * kSteps;
      const float* mirrored = measures.values + rows[count + path_channels_[i]] * kSteps;
      const float a = (1 - path_mirror_) * path_gains_[i], b = path_mirror_ * path_gains_[i];
      out = std::transform(own, own + kSteps, mirrored, out,
                           [=](float x, float y) { return a * x + b * y; });
    }
  }

 private:
  int last_channel() const { return int(table_.channels()) - 1; }

  std::size_t pairs_;
  Record::Integers inputs_;
  Record::Floats weights_;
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
