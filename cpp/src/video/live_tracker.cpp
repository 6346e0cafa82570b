#include <algorithm>
#include <map>

#include "anyview/limits.hpp"
#include "anyview/video.hpp"
#include "support/require.hpp"
#include "tracking/hand_tracker.hpp"
#include "tracking/placing.hpp"
#include "tracking/roster.hpp"
#include "tracking/tracker.hpp"
#include "video/pacing.hpp"

namespace anyview {
namespace {

/// What steadies one track's poses, using only the frames so far.
struct Steadying {
  Steadying(const Filters& filters, const Build& build)
      : joints(filters.joints), pixels(filters.pixels), lifter(build) {}

  Pose steadied(Pose pose, double seconds) {
    joints.apply(coordinates(pose.joints), seconds);
    pixels.apply(coordinates(pose.pixels), seconds);
    lifter.lift({pose.joints, pose.pixels, pose.confidence}, seconds);
    return pose;
  }

  RunningFilter joints, pixels;
  Lifter lifter;
};

Person as_person(std::size_t identity, Pose pose) {
  const std::span<float> metres = coordinates(pose.joints), points = coordinates(pose.pixels);
  return {
      identity, {metres.begin(), metres.end()}, pose.confidence, {points.begin(), points.end()}};
}

}  // namespace

struct LiveTracker::State {
  const std::shared_ptr<const Reader> reader;
  const std::shared_ptr<const HandReader> hand_reader;
  const std::size_t max_people;
  const double max_fps;
  Tracker tracker{reader, max_people};
  HandTracker hands{hand_reader, reader->estimator->layout};
  Roster roster = {};
  /// The last main person, to whom hands without a body are given.
  std::size_t main = 0;
  std::map<std::shared_ptr<Standing>, Steadying> steadyings = {};
  std::vector<Person> people = {};
  double origin = NAN, seconds = -INFINITY, pushed = -INFINITY;
};

LiveTracker::LiveTracker(std::shared_ptr<const Estimator> estimator,
                         std::shared_ptr<const HandReader> hands, std::size_t max_people,
                         double max_fps)
    : state_(new State{std::make_shared<Reader>(std::move(estimator)), std::move(hands), max_people,
                       max_fps}) {
  require(max_people > 0, "max_people must be at least 1");
  require(max_fps > 0, "max_fps must be positive");
}
LiveTracker::LiveTracker(LiveTracker&&) noexcept = default;
LiveTracker& LiveTracker::operator=(LiveTracker&&) noexcept = default;
LiveTracker::~LiveTracker() = default;

double LiveTracker::seconds() const { return state_->seconds; }
const Layout& LiveTracker::layout() const {
  return state_->hand_reader ? HandReader::layout() : state_->reader->estimator->layout;
}

void LiveTracker::reset() {
  state_.reset(new State{state_->reader, state_->hand_reader, state_->max_people, state_->max_fps});
}

std::span<const Person> LiveTracker::push(const Image& image, double seconds) {
  return push(Frame{image, seconds});
}

std::span<const Person> LiveTracker::push(const Frame& frame) {
  State& state = *state_;
  require(frame.seconds > state.pushed, "a frame needs a time later than the last one's");
  require(std::abs(frame.seconds) <= limits::kSeconds, "a frame's time is too large for seconds");
  validate(frame.image);
  state.pushed = frame.seconds;
  // Slots count from the first frame, as in a file, so that the same frames are kept.
  if (std::isnan(state.origin)) state.origin = frame.seconds;
  if (shares_slot(state.max_fps, state.seconds - state.origin, frame.seconds - state.origin)) {
    return state.people;
  }
  state.seconds = frame.seconds;

  std::vector<Sighting> sightings = state.tracker.step(frame);
  const std::vector<HandSighting> hands = state.hands.step(frame, sightings);
  std::vector<const Sighting*> proven;
  for (const Sighting& each : sightings) {
    if (each.track->proven()) proven.push_back(&each);
  }
  const Estimator& estimator = *state.reader->estimator;
  decltype(state.steadyings) kept;
  state.people.clear();
  for (const std::size_t identity : state.roster.identify(proven)) {
    const Sighting& each = *proven[state.people.size()];
    kept.insert(state.steadyings.extract(each.track));
    const Filters filters = estimator.smooth ? estimator.filters : Filters{};
    Steadying& steadying = kept.try_emplace(each.track, filters, state.reader->build).first->second;
    Pose pose = steadying.steadied(each.pose, frame.seconds);
    if (state.hand_reader) pose = with_hands(hands, each.track.get(), std::move(pose));
    state.people.push_back(as_person(identity, std::move(pose)));
  }
  if (!proven.empty()) {
    state.main = state.people.front().identity;
  } else if (std::ranges::any_of(hands, &HandSighting::is_near)) {
    const Pose nobody = unseen(state.reader->build.joints);
    state.people.push_back(as_person(state.main, with_hands(hands, nullptr, nobody)));
  }
  state.steadyings = std::move(kept);
  return state.people;
}

}  // namespace anyview
