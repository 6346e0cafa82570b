#include "anyview/stream.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "anyview/limits.hpp"
#include "recognition/model_data.hpp"
#include "skeleton/clean.hpp"
#include "skeleton/gaps.hpp"
#include "skeleton/intake.hpp"
#include "skeleton/validate.hpp"
#include "streams/actions.hpp"
#include "streams/history.hpp"
#include "streams/windows.hpp"
#include "support/interrupt.hpp"
#include "support/require.hpp"

namespace anyview {
namespace {

/// Bounds the time of a push.
constexpr int kWindowsPerPush = 4;
/// Seconds without a skeleton after which the person is gone.
constexpr double kGone = 1;
/// An action under way goes on with this much less in log-odds than it took to start.
constexpr float kHysteresis = 1;
/// Pauses that a stream may begin with.
constexpr int kEarlyPauses = 8;
constexpr double kNever = -std::numeric_limits<double>::infinity();

/// A stream judges many windows for each action, so it asks more of each than `recognize` does of
/// a clip: 1.5 more in log-odds, unless the threshold is high already.
float required_log_odds(float threshold) {
  const float log_odds = std::log(threshold) - std::log1p(-threshold);
  return std::max(log_odds, std::min(log_odds + 1.5f, 1.25f));
}

}  // namespace

struct Stream::State {
  explicit State(const Model& source)
      : model(source),
        data(model.data()),
        body(data.descriptor->body),
        intake(body, data.descriptor->flat, data.descriptor->travels),
        room(intake.room_for(1)),
        required(required_log_odds(model.threshold())),
        windows(data.durations, data.class_durations),
        history(body.layout_joints, windows.longest() + windows.spacing(), windows.spacing()),
        row(body.width()) {}

  bool has_person(std::span<const float> joints) {
    if (joints.empty()) return false;
    select_body(joints.data(), body, row.data());
    return !is_empty_frame(row.data(), row.size());
  }

  void judge_due_windows() {
    for (int i = 0; i < kWindowsPerPush; ++i) {
      const double length = windows.next(clock, history.duration());
      if (length == 0) return;
      const Clip window = history.last(length + windows.spacing());
      const double start = window.times.front(), seconds = clock - start;
      Scratch scratch;
      const auto [index, score] = data.judge(data.look_at(window, scratch), scratch);
      const float log_odds = std::log(score) - std::log(1.000001f - score);
      if (data.labels[index] == "background" || !windows.suits(index, seconds)) continue;
      const float strength = log_odds + windows.handicap(seconds);
      const Segment* action = actions.current();
      const bool continues = action && action->index == index && start < action->end;
      if (strength < required - (continues ? kHysteresis : 0)) continue;
      actions.offer({start, clock, data.labels[index], index, score}, strength);
    }
  }

  void forget_person() {
    actions.flush();
    history.clear();
    windows.restart();
  }

  Update update() const {
    if (const Segment* action = actions.current())
      return {Status::known, *action, actions.events()};
    const bool filled = present && history.duration() >= 0.9 * windows.shortest();
    return {filled    ? Status::unknown
            : present ? Status::too_short
                      : Status::nobody,
            {},
            actions.events()};
  }

  const Model model;
  const ModelData& data;
  const Body& body;
  Intake intake;
  std::vector<float> room;
  const float required;
  Windows windows;
  History history;
  Actions actions;
  std::vector<float> row;
  Steps steps{kEarlyPauses};
  double clock = kNever;
  bool present = false;
};

Stream::Stream(const Model& model) : state_(std::make_unique<State>(model)) {}
Stream::Stream(Stream&&) noexcept = default;
Stream& Stream::operator=(Stream&&) noexcept = default;
Stream::~Stream() = default;

Update Stream::push(std::span<const float> joints, double seconds,
                    std::span<const float> confidence) {
  State& state = *state_;
  validate_times({&seconds, 1});
  if (!joints.empty()) {
    const Clip frame = state.intake.take({joints, {&seconds, 1}, confidence}, state.room.data());
    validate(frame, state.body.layout_joints);
    joints = frame.joints, confidence = frame.confidence;
  }
  require(seconds >= state.clock, "time went back; finish the stream before its clock restarts");
  if (!joints.empty()) state.steps.add(seconds - state.clock), state.steps.require_seconds();
  state.actions.clear_events();

  const bool present = state.has_person(joints);
  if (seconds - state.clock < limits::kInstant && (state.present || !present))
    return state.update();
  state.clock = seconds;
  state.present = present;
  const double patience = std::max(kGone, 0.5 * state.windows.shortest()) + state.windows.spacing();
  if (!state.history.empty() && seconds - state.history.newest() > patience) state.forget_person();
  if (present && state.history.add(joints, seconds, confidence)) state.judge_due_windows();
  state.actions.advance(seconds);
  return state.update();
}

Update Stream::finish() {
  state_->actions.clear_events();
  state_->forget_person();
  state_->steps = Steps(kEarlyPauses);
  state_->intake.restart();
  state_->clock = kNever;
  state_->present = false;
  return state_->update();
}

std::vector<Segment> segment(const Model& model, const Clip& given) {
  // What its third column holds is judged as a whole. The stream does the rest.
  Intake intake(model.data().descriptor->body, model.data().descriptor->flat, false);
  std::vector<float> room(intake.room_for(given.times.size()));
  const Clip recording = intake.take(given, room.data());
  const std::size_t joints = model.layout().names.size();
  validate(recording, joints);
  Stream stream(model);
  stream.state_->steps = Steps(recording.times.size());  // They were judged as a whole.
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
  return found;
}

}  // namespace anyview
