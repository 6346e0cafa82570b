#include "recognition/model_data.hpp"

#include <algorithm>
#include <cmath>

#include "anyview/limits.hpp"
#include "kernels/linear.hpp"
#include "support/require.hpp"

namespace anyview {
namespace {

const Record::Texts& read_labels(const Record& record) {
  const Record::Texts& labels = record.texts("labels");
  require(!labels.empty() && labels.size() <= limits::kClasses,
          "a model needs from 1 to 10,000 classes");
  return labels;
}

}  // namespace

ModelData::ModelData(Record source)
    : record(std::move(source)),
      descriptor(make_descriptor(record)),
      labels(read_labels(record)),
      background(std::ranges::find(labels, "background") - labels.begin()),
      whole(record, "", labels.size(), descriptor->size()),
      upper(record.has("upper.verifiers")
                ? std::make_optional<View>(record, "upper.", labels.size(), descriptor->size())
                : std::nullopt),
      phases(record, *descriptor, labels.size()),
      postures(record.has("postures") ? record.floats("postures", 4 * labels.size(), 180)
                                      : std::span<const float>()),
      durations(record.floats("durations", 2)),
      class_durations(record.floats("class_durations", 2 * labels.size())) {
  if (record.version == 1) {
    centroids_ = {record.floats("centroids", labels.size() * descriptor->size()),
                  record.number("distance_weight", 0, 1e3f),
                  record.number("distance_floor", 1e-12f, 1e30f)};
  }
}

ModelData::Sighting ModelData::look_at(const Clip& given, Scratch& scratch) const {
  const Body& body = descriptor->body;
  const Clip clip = descriptor->take(given, scratch);
  const bool without_legs = upper && !descriptor->shows_legs(clip);
  const Curve curve = descriptor->clean(clip, without_legs, scratch);
  return {without_legs ? *upper : whole, curve,
          posture_of(curve, body, postures.empty() ? Up::unknown : clip.up)};
}

Verdict ModelData::judge(const Sighting& sighting, Scratch& scratch) const {
  const View& view = sighting.view;
  const std::size_t size = descriptor->size();
  float* features = scratch.take<float>(size);
  const std::span margins(scratch.take<float>(labels.size()), labels.size());
  if (view.machines) {
    descriptor->score(sighting.curve, *view.machines, margins.data(), features, scratch);
  } else {
    descriptor->describe(sighting.curve, features, scratch);
    view.verifiers.score(features, 1, margins.data());
  }
  weigh_posture(sighting.posture, postures, margins);

  const auto log_odds = [&](std::size_t label) {
    if (!view.machines) return margins[label];
    return view.verifiers.score_of(label, features) -
           posture_cost(sighting.posture, postures, label);
  };
  const auto [best, rival] = leaders(margins);
  if (centroids_) {
    const float* centroid = &centroids_->features[best * size];
    const float distance =
        dispatch([&]<Isa I> { return kernels::squared_distance<I>(features, centroid, size); });
    const float remoteness = centroids_->weight * std::log(centroids_->floor + distance);
    return {best, probability(log_odds(best) - remoteness, kNoRival)};
  }
  if (!view.undecidable.empty() && view.undecidable[best]) return {best, 0};
  return {best, probability(log_odds(best), rival == best ? kNoRival : log_odds(rival))};
}

void ModelData::write_margins(std::span<const Clip> clips, float* margins) const {
  const std::size_t count = clips.size(), size = descriptor->size(), classes = labels.size();
  Scratch scratch;
  float* features = scratch.take<float>(count * size);
  const View* views[kernels::kClipsPerPass];
  Posture seen[kernels::kClipsPerPass];
  const auto scored_alone = [&](const View& view) {
    return view.machines && descriptor->depends_on_class();
  };
  const Scratch::Mark start = scratch.mark();
  for (std::size_t i = 0; i < count; ++i) {
    const auto [view, curve, posture] = look_at(clips[i], scratch);
    views[i] = &view, seen[i] = posture;
    if (scored_alone(view)) {
      descriptor->score(curve, *view.machines, margins + i * classes, features + i * size, scratch);
    } else {
      descriptor->describe(curve, features + i * size, scratch);
    }
    scratch.rewind(start);
  }
  // Neighbours with the same view share a pass over its weights.
  for (std::size_t first = 0, end = 1; first < count; first = end++) {
    const View& view = *views[first];
    while (end < count && views[end] == &view) ++end;
    if (scored_alone(view)) continue;
    view.ranking().score(features + first * size, end - first, margins + first * classes);
  }
  for (std::size_t i = 0; i < count; ++i) {
    weigh_posture(seen[i], postures, {margins + i * classes, classes});
  }
}

}  // namespace anyview
