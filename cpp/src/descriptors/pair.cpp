// The relational descriptor of two people.

#include "descriptors/pair_channels.hpp"
#include "descriptors/units.hpp"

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
    float* channels = scratch.take<float>(pair_channel_count() * kernels::kSteps);
    float *mirrored = scratch.take<float>(size()), *other = scratch.take<float>(size());
    for (float* pooled : {features, mirrored}) {
      for (const int person : {0, 1}) {
        write_image(pair, person, channels);
        dispatch([&]<Isa I> {
          kernels::pool_units<I>(channels, units_.view(), person ? other : pooled);
        });
      }
      dispatch([&]<Isa I> {
        kernels::merge_images<I>(pooled, other, size(), 0);
        for (kernels::Paths& paths : pair.shared) kernels::mirror<I>(paths);
      });
    }
    dispatch([&]<Isa I> { kernels::merge_images<I>(features, mirrored, size(), 0); });
  }

 private:
  Units units_;
};

}  // namespace

std::unique_ptr<Descriptor> make_pair_units(const Record& record) {
  return std::make_unique<PairUnits>(record);
}

}  // namespace anyview
