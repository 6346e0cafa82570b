#include "recognition/examination.hpp"

#include <algorithm>
#include <cmath>

#include "skeleton/pair.hpp"
#include "support/require.hpp"

namespace anyview {
namespace {

/// Raises each label's score to what the examination gives it.
void hear(const Examination& examination, std::span<float> scores) {
  const Curve curve = examination.curve();
  float* score = &scores[examination.first_label()];
  for (const Opinion& opinion : examination.opinions({curve.rows, curve.size()})) {
    *score = std::max(*score, opinion.score), ++score;
  }
}

void clear(std::span<float> scores, const Model& model) {
  require(scores.size() == model.labels().size(), "scores needs room for every label");
  std::ranges::fill(scores, 0.f);
}

/// The SVM ranks and the verifiers score. Where they disagree, the two labels are a toss-up.
Result led_by(const Result& result, std::span<float> scores) {
  for (float& score : scores) score = std::min(score, result.score);
  scores[result.closest] = result.score;
  return result;
}

}  // namespace

Examination::Examination(const Model& model, const Clip& given, std::size_t people)
    : model_(model) {
  const Heads& heads = model.data().heads_for(people);
  Scratch scratch;
  const Clip clip = heads.list[0].descriptor->take(given, scratch);
  head_ = &heads.suiting(clip);
  const auto [curve, up] = head_->descriptor->clean(clip, scratch);
  first_label_ = heads.first_label, width_ = curve.width, up_ = up;
  rows_.assign(curve.rows, curve.rows + curve.size());
  times_.assign(curve.times, curve.times + curve.frames);
}

Examination::Examination(const Model& model, const Scene& scene)
    : Examination(model,
                  join(scene, model.layout().names.size(),
                       std::vector<float>(kRoomToJoin * scene.first.joints.size()).data()),
                  2) {}

std::vector<Opinion> Examination::opinions(std::span<const float> rows) const {
  require(!rows.empty() && rows.size() <= rows_.size() && rows.size() % width_ == 0 &&
              std::ranges::all_of(rows, [](float value) { return std::isfinite(value); }),
          "expected whole frames of the clip, with nothing missing");
  Scratch scratch;
  std::vector<Opinion> all(head_->labels.size());
  head_->judge({{rows.data(), times_.data(), rows.size() / width_, width_}, up_}, scratch, all);
  return all;
}

Result Model::recognize(const Clip& clip, std::span<float> scores) const {
  clear(scores, *this);
  hear({*this, clip}, scores);
  return led_by(recognize(clip), scores);
}

Result Model::recognize(const Scene& scene, std::span<float> scores) const {
  clear(scores, *this);
  const Result result = recognize(scene);
  if (knows(2)) hear({*this, scene}, scores);
  if (knows(1)) hear({*this, scene.first}, scores), hear({*this, scene.second}, scores);
  return led_by(result, scores);
}

}  // namespace anyview
