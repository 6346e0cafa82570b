#include "repetition/feed.hpp"

#include <algorithm>
#include <limits>

#include "skeleton/clean.hpp"
#include "skeleton/gaps.hpp"
#include "skeleton/validate.hpp"

namespace anyview::repetition {
namespace {

/// A detector's guesses at hidden joints wander.
constexpr float kLeastConfidence = 0.3f;

}  // namespace

Feed::Feed(const Body& body)
    : body_(&body),
      joints_(2 * 3 * body.layout_joints),
      confidence_(2 * body.layout_joints),
      room_(Intake(body, {}).room_for(1)),
      row_(body.width()),
      hands_(body) {
  restart();
}

void Feed::settle(const Clip& recording) {
  std::optional third = ThirdColumn::useless;
  if (recording.joints.size() != 2 * recording.times.size() * body_->layout_joints) {
    validate_sizes(recording, body_->layout_joints);
    third = third_column(recording.joints, *body_, recording.up);
  }
  if (third) intake_.emplace(*body_, Habits{.flat = third != ThirdColumn::depth});
}

std::optional<Clip> Feed::admit(const Clip& frame) {
  if (frame.joints.empty()) return {};
  validate_coordinates(frame.joints);
  if (!intake_) settle(frame);
  if (!intake_) return {};
  const Clip taken = intake_->take(frame, room_.data());
  select_body(taken.joints.data(), *body_, row_.data());
  return is_empty_frame(row_.data(), row_.size()) ? std::nullopt : std::optional(taken);
}

const float* Feed::clean(const Clip& frame) {
  std::ranges::copy(frame.joints, &joints_[joints_.size() / 2]);
  std::ranges::fill(confidence_, 1.f);
  std::ranges::copy(frame.confidence, &confidence_[body_->layout_joints]);
  for (std::size_t j = 0; j < body_->layout_joints; ++j) {
    // With no last place to keep, a guess is better than none.
    if (is_missing(&joints_[3 * j])) confidence_[body_->layout_joints + j] = 1;
  }
  carry_along();

  const double times[] = {0, 1};
  Scratch scratch;
  const Curve curve =
      anyview::clean({joints_, times, confidence_, frame.up, /*sparse=*/true}, *body_,
                     {.min_confidence = kLeastConfidence, .keeps_axes = true}, scratch);
  std::copy_n(curve.rows + curve.size() - curve.width, curve.width, row_.begin());
  for (std::size_t j = 0; j < body_->size(); ++j) {
    const auto [source, other] = body_->sources[j];
    if (source == other) std::copy_n(&row_[3 * j], 3, &joints_[3 * source]);
  }
  return hands_.weigh(row_.data(), frame);
}

void Feed::carry_along() {
  const int count = int(body_->layout_joints);
  const auto at = [&](int joint) { return joint_of(joints_.data(), joint); };
  Vector sum = {};
  float seen = 0;
  for (int j = 0; j < count; ++j) {
    const float* point = &joints_[3 * (count + j)];
    if (is_missing(&joints_[3 * j]) || is_missing(point) || is_origin(point)) continue;
    if (confidence_[count + j] >= kLeastConfidence) sum = sum + at(count + j) - at(j), ++seen;
  }
  for (int j = 0; j < count && seen > 0; ++j) {
    // A root that is always at the origin must stay there, or it would pass for a lost joint.
    if (!is_origin(&joints_[3 * j])) (at(j) + 1 / seen * sum).store(&joints_[3 * j]);
  }
}

void Feed::restart() {
  intake_.reset();
  std::ranges::fill(joints_, std::numeric_limits<float>::quiet_NaN());
}

}  // namespace anyview::repetition
