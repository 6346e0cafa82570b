#include "recognition/head.hpp"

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

Machines read_machines(const Head& head, const std::string& weights, const std::string& bias) {
  const std::size_t classes = head.labels.size();
  return Machines(head.record.floats(weights, classes * head.descriptor->size()),
                  head.record.floats(bias, classes))
      .narrowed();
}

}  // namespace

Head::Head(Record source)
    : record(std::move(source)),
      descriptor(make_descriptor(record)),
      labels(read_labels(record)),
      background(std::ranges::find(labels, "background") - labels.begin()),
      phases(record, *descriptor, labels.size()),
      of_gestures(record.flag("gestures")),
      durations(record.floats("durations", 2)),
      class_durations(record.floats("class_durations", 2 * labels.size())),
      verifiers_(read_machines(*this, "verifiers", "verifier_bias")) {
  const int joints = int(descriptor->body.size());
  const auto& part_of = record.integers("parts", joints, 0, joints);
  parts_.resize(std::ranges::max(part_of));
  for (int joint = 0; joint < joints; ++joint) {
    if (part_of[joint] > 0) parts_[part_of[joint] - 1].push_back(joint);
  }
  if (record.flag("ranks_by_svm")) machines_ = read_machines(*this, "weights", "bias");
  if (record.has("undecidable")) undecidable_ = record.integers("undecidable", labels.size(), 0, 1);
  if (record.has("postures")) postures_ = record.floats("postures", 4 * labels.size(), 180);
  if (record.has("centroids")) {
    centroids_ = {record.floats("centroids", labels.size() * descriptor->size()),
                  record.number("distance_weight", 0, 1e3f),
                  record.number("distance_floor", 1e-12f, 1e30f)};
  }
}

bool Head::suits(const Clip& clip) const {
  return std::ranges::all_of(parts_,
                             [&](const auto& part) { return descriptor->shows(clip, part); });
}

Posture Head::posture_of(const Movement& movement) const {
  return anyview::posture_of(movement.curve, descriptor->body,
                             postures_.empty() ? Up::unknown : movement.up);
}

Verdict Head::judge(const Movement& movement, Scratch& scratch, std::span<Opinion> all) const {
  const std::size_t size = descriptor->size();
  float* features = scratch.take<float>(size);
  const std::span margins(scratch.take<float>(labels.size()), labels.size());
  const bool by_svm = machines_ && all.empty();
  if (by_svm) {
    descriptor->score(movement, *machines_, margins.data(), features, scratch);
  } else {
    descriptor->describe(movement, features, scratch);
    verifiers_.score(features, 1, margins.data());
  }
  const Posture posture = posture_of(movement);
  weigh_posture(posture, postures_, margins);

  const auto odds_of = [&](std::size_t label) {
    if (!by_svm) return margins[label];
    return verifiers_.score_of(label, features) - posture_cost(posture, postures_, label);
  };
  const auto opinion_of = [&](std::size_t label, std::size_t rival) -> Opinion {
    float odds = odds_of(label);
    if (!centroids_.features.empty()) {
      const float* centroid = &centroids_.features[label * size];
      const float distance =
          dispatch([&]<Isa I> { return kernels::squared_distance<I>(features, centroid, size); });
      odds -= centroids_.weight * std::log(centroids_.floor + distance);
      return {odds, probability(odds, kNoRival)};
    }
    if (!undecidable_.empty() && undecidable_[label]) return {odds, 0, false};
    return {odds, probability(odds, rival == label ? kNoRival : odds_of(rival))};
  };
  const auto [best, rival] = leaders(margins);
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = opinion_of(i, i == best ? rival : best);
  return {best, opinion_of(best, rival).score};
}

void Head::write_margins(std::span<const Clip> clips, float* margins, Scratch& scratch) const {
  const std::size_t size = descriptor->size(), classes = labels.size();
  const bool one_by_one = machines_ && descriptor->depends_on_class();
  float* features = scratch.take<float>(clips.size() * size);
  Posture postures[kernels::kClipsPerPass];
  const Scratch::Mark start = scratch.mark();
  for (std::size_t i = 0; i < clips.size(); ++i) {
    const Movement movement = descriptor->clean(clips[i], scratch);
    postures[i] = posture_of(movement);
    if (one_by_one) {
      descriptor->score(movement, *machines_, margins + i * classes, features, scratch);
    } else {
      descriptor->describe(movement, features + i * size, scratch);
    }
    scratch.rewind(start);
  }
  if (!one_by_one) (machines_ ? *machines_ : verifiers_).score(features, clips.size(), margins);
  for (std::size_t i = 0; i < clips.size(); ++i) {
    weigh_posture(postures[i], postures_, {margins + i * classes, classes});
  }
}

}  // namespace anyview
