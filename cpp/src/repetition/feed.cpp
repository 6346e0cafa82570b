#include "repetition/feed.hpp"

#include <algorithm>
#include <utility>

#include "skeleton/clean.hpp"
#include "skeleton/gaps.hpp"
#include "skeleton/lost_joints.hpp"
#include "skeleton/validate.hpp"

namespace anyview::repetition {
namespace {

/// A detector's guesses at hidden joints wander.
constexpr float kLeastConfidence = 0.3f;

}  // namespace

Feed::Feed(const Body& body)
    : body_(&body),
      room_(Intake(body, {}).room_for(1)),
      row_(body.width()),
      last_(body.width()),
      hands_(body) {}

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
  Scratch scratch;
  select_body(mark_lost_joints(frame.joints, *body_, scratch).data(), *body_, row_.data());
  // With no last place to keep, a guess is better than none.
  const bool doubts = std::exchange(has_last_, true) && !frame.confidence.empty();
  const auto is_lost = [&](int joint) {
    const auto [a, b] = body_->sources[joint];
    return is_missing(&row_[3 * joint]) ||
           (doubts && std::min(frame.confidence[a], frame.confidence[b]) < kLeastConfidence);
  };
  const auto shift = [&](int j) { return joint_of(row_.data(), j) - joint_of(last_.data(), j); };
  const int joints = int(body_->size());
  const auto mean_shift = [&] {
    Vector sum = {};
    float seen = 0;
    for (int j = 0; j < joints; ++j) {
      if (!is_lost(j)) sum = sum + shift(j), ++seen;
    }
    return 1 / std::max(seen, 1.f) * sum;
  };
  for (int j = 0; j < joints; ++j) {
    if (!is_lost(j)) continue;
    const Vector carried = j == 0 ? mean_shift() : shift(body_->parents[j]);
    (joint_of(last_.data(), j) + carried).store(&row_[3 * j]);
  }
  std::swap(row_, last_);
  return hands_.weigh(last_.data(), frame);
}

void Feed::restart() {
  intake_.reset();
  std::ranges::fill(last_, 0.f);
  has_last_ = false;
}

}  // namespace anyview::repetition
