// The relational descriptor of two people.

#include <algorithm>

#include "descriptors/pair_channels.hpp"
#include "descriptors/units.hpp"
#include "kernels/linear.hpp"

namespace anyview {
namespace {

/// The units are pooled as each person has the channels, in the scene and in its mirror image.
/// The sum of the four depends neither on the people's order nor on their sides.
class PairUnits final : public PairChannels {
 public:
  explicit PairUnits(const Record& record)
      : PairChannels(record), units_(record, pair_channel_count()) {}

  std::size_t size() const override { return units_.pairs * kernels::kPairFeatures; }

  void describe(Curve curve, float* features, Scratch& scratch) const override {
    Pair pair;
    trace_pair(curve, pair, scratch);
    const std::size_t count = pair_channel_count();
    float* channels = scratch.take<float>(kernels::Images::floats_for(count));
    float* mirrored = scratch.take<float>(size());
    for (float* pooled : {features, mirrored}) {
      for (const int person : {0, 1}) {
        write_image(pair, person, channels + person * count * kernels::kSteps);
      }
      dispatch([&]<Isa I> {
        kernels::pool_units<I>({channels, count}, units_.view(), 0, pooled);
        for (kernels::Paths& paths : pair.shared) kernels::mirror<I>(paths);
      });
    }
    std::transform(features, features + size(), mirrored, features, std::plus());
    dispatch([&]<Isa I> { kernels::rescale<I>(features, size(), 1, 1e-12f); });
  }

 private:
  Units units_;
};

}  // namespace

std::unique_ptr<Descriptor> make_pair_units(const Record& record) {
  return std::make_unique<PairUnits>(record);
}

}  // namespace anyview
