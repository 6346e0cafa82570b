#include "anyview/stream.hpp"

#include <algorithm>

#include "repetition/timekeeper.hpp"
#include "skeleton/intake.hpp"
#include "skeleton/validate.hpp"
#include "streams/decoder.hpp"
#include "streams/joined.hpp"
#include "support/interrupt.hpp"

namespace anyview {
namespace {

/// Seconds without a skeleton after which the person is gone.
constexpr double kGone = 1;

}  // namespace

struct Stream::State {
  State(const Model& source, Up vertical, std::size_t people)
      : model(source),
        heads(model.data().heads_for(people)),
        descriptor(*heads.list.back().descriptor),
        up(vertical),
        intake(descriptor.intake()),
        room(intake.room_for(1)),
        decoder(heads, model.threshold(), up) {
    if (!intake.is_flat()) intake.require_up(up);
  }

  Update update() const {
    const Actions& actions = decoder.actions();
    if (const Segment* action = actions.current()) {
      return {Status::known, *action, actions.events(), decoder.progress()};
    }
    const Status seen = decoder.has_enough() ? Status::unknown : Status::too_short;
    return {time.shows_somebody() ? seen : Status::nobody, {}, actions.events()};
  }

  const Model model;
  const Heads& heads;
  /// The one that needs least of a frame.
  const Descriptor& descriptor;
  const Up up;
  Intake intake;
  std::vector<float> room;
  Decoder decoder;
  Timekeeper time;
  std::optional<bool> has_depth;
};

Stream::Stream(const Model& model, Up up, std::size_t people)
    : state_(std::make_unique<State>(model, up, people)) {}
Stream::Stream(Stream&&) noexcept = default;
Stream& Stream::operator=(Stream&&) noexcept = default;
Stream::~Stream() = default;

Update Stream::push(std::span<const float> joints, double seconds,
                    std::span<const float> confidence) {
  State& state = *state_;
  state.time.check(seconds);
  Clip frame{joints, {&seconds, 1}, confidence, state.up, /*sparse=*/false, state.has_depth};
  if (!joints.empty()) {
    frame = state.intake.take(frame, state.room.data());
    validate(frame, state.descriptor.frame_joints());
  }
  const bool present = !joints.empty() && state.descriptor.sees_people(frame.joints);
  const bool is_news = state.time.advance(seconds, present);
  state.decoder.actions().clear_events();
  if (!is_news) return state.update();

  // A slow camera's frames may be as far apart as the last two were.
  const History& history = state.decoder.history();
  const double usual = std::max(history.spacing(), std::min(state.time.earlier_step(), kGone));
  if (!history.empty() && seconds - history.newest() > kGone + usual) state.decoder.flush(seconds);
  if (present) state.decoder.add(frame);
  return state.update();
}

Update Stream::finish() {
  state_->decoder.actions().clear_events();
  state_->decoder.flush(state_->time.now());
  state_->time.restart();
  state_->intake.restart();
  return state_->update();
}

void expect_seconds(Stream& stream) { stream.state_->time.expect_seconds(); }

std::vector<Segment> segment(const Model& model, const Clip& recording) {
  return segment_joined(model, recording, 1);
}

std::vector<Segment> segment_joined(const Model& model, const Clip& given, std::size_t people) {
  const Descriptor& descriptor = *model.data().heads_for(people).list[0].descriptor;
  Intake intake = descriptor.intake();
  std::vector<float> room(intake.is_flat() ? intake.room_for(given.times.size()) : 0);
  const Clip recording = intake.with_depth_of_model(given, room.data());
  const std::size_t joints = descriptor.frame_joints();
  validate(recording, joints);
  Stream stream(model, recording.up, people);
  // Its times and its depth were judged as a whole.
  expect_seconds(stream);
  stream.state_->has_depth = !intake.is_flat();
  std::vector<Segment> found;
  const auto collect = [&](const Update& update) {
    for (const Event& event : update.events) {
      if (event.kind == Event::Kind::end) found.push_back(event.segment);
    }
  };
  const std::size_t trusted = recording.confidence.empty() ? 0 : joints;
  for (std::size_t k = 0; k < recording.times.size(); ++k) {
    check_interrupt();
    collect(stream.push(recording.joints.subspan(k * joints * 3, joints * 3), recording.times[k],
                        recording.confidence.subspan(k * trusted, trusted)));
  }
  collect(stream.finish());
  std::ranges::stable_sort(found, {}, &Segment::start);
  return found;
}

}  // namespace anyview
