#include <algorithm>
#include <utility>

#include "anyview/error.hpp"
#include "repetition/timekeeper.hpp"
#include "skeleton/leading_hand.hpp"
#include "video/pairs.hpp"

namespace anyview {
namespace {

/// Somebody who is in view, or was a moment ago.
struct Actor {
  /// None where every action is between two.
  std::optional<Stream> stream;
  /// Only for a model of one hand.
  std::optional<LeadingHand> leader;
  double last_seen;
  /// They are kept until the next call, for the sake of their last events.
  bool is_lost = false;

  Blended leading_hand(const Person& person, double seconds) {
    Blended hand{std::vector<float>(3 * kHandJoints), std::vector<float>(kHandJoints)};
    const Clip frame{person.joints, {&seconds, 1}, person.confidence, Up::y};
    leader->take(frame, 0, hand.joints.data(), hand.confidence.data());
    return hand;
  }
  Update push(const Blended& skeleton, double seconds) {
    if (stream) return stream->push(skeleton.joints, seconds, skeleton.confidence);
    return {skeleton.joints.empty() ? Status::nobody : Status::unknown, {}, {}};
  }
  Update finish() {
    is_lost = true;
    return stream ? stream->finish() : Update{Status::nobody, {}, {}};
  }
};

}  // namespace

struct VideoStream::State {
  void forget_the_lost() {
    std::erase_if(actors, [](const auto& each) { return each.second.is_lost; });
  }

  void see(const Person& person, double now) {
    const auto [entry, is_new] = actors.try_emplace(person.identity);
    Actor& actor = entry->second;
    if (is_new && model.knows(1)) expect_seconds(actor.stream.emplace(model, Up::y));
    if (is_new && !to_model) actor.leader.emplace(body);
    actor.last_seen = now;
    const Update update = actor.push(
        to_model ? (*to_model)(person.joints, person.confidence) : actor.leading_hand(person, now),
        now);
    updates.push_back({person.identity, update, &person});
    if (is_new) updates.back().presence = {Presence::Kind::appeared, now, now};
  }

  void miss(std::size_t identity, Actor& actor, double now) {
    const bool is_lost = now - actor.last_seen > kForgottenAfter;
    updates.push_back({identity, is_lost ? actor.finish() : actor.push({}, now)});
    if (is_lost) updates.back().presence = {Presence::Kind::lost, actor.last_seen, now};
  }

  std::span<const PersonUpdate> without_news() {
    std::erase_if(updates, [&](const PersonUpdate& it) { return !actors.contains(it.person); });
    for (PersonUpdate& each : updates) each.update.events = {}, each.presence = {};
    return updates;
  }

  const Model model;
  LiveTracker tracker;
  const Body body{tracker.layout()};
  /// None for a model of one hand.
  std::optional<Blending> to_model = {};
  std::optional<Pairs> pairs = {};
  std::map<std::size_t, Actor> actors = {};
  std::vector<PersonUpdate> updates = {};
  double pushed = NAN;
};

VideoStream::VideoStream(const Model& model, LiveTracker tracker,
                         std::optional<double> field_of_view)
    : state_(new State{model, std::move(tracker)}) {
  const std::string fault = conversion_fault(layout(), model.layout());
  if (!fault.empty()) throw InputError(fault);
  const Lens lens(field_of_view);
  if (model.layout().name != "hand21") state_->to_model.emplace(layout(), model.layout());
  if (model.knows(2)) state_->pairs.emplace(model, layout(), lens);
}
VideoStream::VideoStream(VideoStream&&) noexcept = default;
VideoStream& VideoStream::operator=(VideoStream&&) noexcept = default;
VideoStream::~VideoStream() = default;

const Layout& VideoStream::layout() const { return state_->tracker.layout(); }

std::span<const PersonUpdate> VideoStream::push(const Image& image, double seconds) {
  return push(Frame{image, seconds});
}

std::span<const PersonUpdate> VideoStream::push(const Frame& frame) {
  State& state = *state_;
  state.forget_the_lost();
  if (frame.seconds == state.pushed) return state.without_news();
  const std::span<const Person> people = state.tracker.push(frame);
  state.pushed = frame.seconds;
  if (state.tracker.seconds() != frame.seconds) return state.without_news();

  state.updates.clear();
  for (const Person& person : people) state.see(person, frame.seconds);
  for (auto& [identity, actor] : state.actors) {
    if (actor.last_seen != frame.seconds) state.miss(identity, actor, frame.seconds);
  }
  if (state.pairs) state.pairs->push(people, frame, state.updates);
  return state.updates;
}

std::span<const PersonUpdate> VideoStream::finish() {
  State& state = *state_;
  state.forget_the_lost();
  state.tracker.reset();
  state.pushed = NAN;
  state.updates.clear();
  for (auto& [identity, actor] : state.actors) state.updates.push_back({identity, actor.finish()});
  if (state.pairs) state.pairs->finish(state.updates);
  return state.updates;
}

}  // namespace anyview
