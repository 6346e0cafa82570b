#include "recognition/model_data.hpp"

#include <algorithm>
#include <cmath>

#include "anyview/limits.hpp"
#include "kernels/linear.hpp"
#include "support/require.hpp"

namespace anyview {

ModelData::ModelData(Record source)
    : record(std::move(source)),
      descriptor(make_descriptor(record)),
      labels(record.texts("labels")),
      machines{record.floats("weights", labels.size() * descriptor->size()),
               record.floats("bias", labels.size())},
      verifiers{record.floats("verifiers", machines.weights.size()),
                record.floats("verifier_bias", labels.size())},
      centroids(record.floats("centroids", machines.weights.size())),
      distance_weight(record.number("distance_weight", 0, 1e3f)),
      distance_floor(record.number("distance_floor", 1e-12f, 1e30f)),
      durations(record.floats("durations", 2)),
      class_durations(record.floats("class_durations", 2 * labels.size())) {
  require(labels.size() >= 2 && labels.size() <= limits::kClasses,
          "a model needs from 2 to 10,000 classes");
}

ModelData::Verdict ModelData::judge(Curve curve, Scratch& scratch) const {
  float* scores = scratch.take<float>(labels.size());
  const float* features = descriptor->score(curve, machines, scores, scratch);
  const std::size_t best = std::max_element(scores, scores + labels.size()) - scores;
  const std::size_t size = descriptor->size();
  const float verified = verifiers.score_of(best, features);
  const float distance = dispatch(
      [&]<Isa I> { return kernels::squared_distance<I>(features, &centroids[best * size], size); });
  const float log_odds = verified - distance_weight * std::log(distance_floor + distance);
  // Overflow on an absurd clip must read as "unknown", not as NaN.
  constexpr float kCertain = 80;
  return {best, log_odds > -kCertain ? std::min(log_odds, kCertain) : -kCertain};
}

float probability(float log_odds) { return 1 / (1 + std::exp(-log_odds)); }

}  // namespace anyview
