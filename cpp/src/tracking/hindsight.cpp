// One pass over the sightings of a whole video, which gives each person a steady sequence.

#include <algorithm>

#include "support/interrupt.hpp"
#include "tracking/footage.hpp"
#include "tracking/placing.hpp"
#include "tracking/roster.hpp"

namespace anyview {
namespace {

void add(Trajectory& all, double seconds, const Pose& pose) {
  all.times.push_back(seconds);
  std::ranges::copy(pose.joints, std::back_inserter(all.joints));
  std::ranges::copy(pose.confidence, std::back_inserter(all.confidence));
  std::ranges::copy(pose.pixels, std::back_inserter(all.pixels));
}

/// Where both were seen at once, `into` keeps its own sighting.
template <class Person>
void join(Person& from, Person& into) {
  const auto moment = &Person::value_type::moment;
  Person both;
  std::ranges::set_union(into, from, std::back_inserter(both), {}, moment, moment);
  into = std::move(both), from = {};
}

/// Whoever is seen only for a moment, just where and when somebody who stays comes or goes, is
/// them.
template <class Person>
void join_the_fleeting(std::vector<Person>& bodies) {
  const auto seconds = [](const auto& appearance) { return appearance.sighting->seconds; };
  constexpr double kBrief = kTracking.fleeting;
  const auto span = [&](const Person& it) {
    return it.empty() ? 0 : seconds(it.back()) - seconds(it.front());
  };
  for (Person& brief : bodies) {
    if (brief.empty() || span(brief) >= kBrief) continue;
    const auto is_beside = [&](const Person& other) {
      if (span(other) < kTracking.patience) return false;
      const auto meets = [&](const auto& end, const auto& neighbour) {
        return std::abs(seconds(end) - seconds(neighbour)) < kBrief &&
               end.sighting->pose.region.distance(neighbour.sighting->pose.region) <
                   kTracking.following.same_spot;
      };
      const auto after = std::ranges::lower_bound(other, seconds(brief.front()), {}, seconds);
      const auto later = std::ranges::upper_bound(other, seconds(brief.back()), {}, seconds);
      return (after != other.begin() && meets(brief.front(), after[-1])) ||
             (later != other.end() && meets(brief.back(), *later));
    };
    if (const auto other = std::ranges::find_if(bodies, is_beside); other != bodies.end())
      join(brief, *other);
  }
}

}  // namespace

std::vector<Trajectory> Footage::people() const {
  using Person = std::vector<Appearance>;
  Roster roster;
  std::vector<Person> bodies;
  for (std::size_t k = 0; k < moments_.size(); ++k) {
    check_interrupt();
    std::vector<const Sighting*> firm;
    for (const Sighting& each : moments_[k].sightings) {
      if (each.track->firm) firm.push_back(&each);
    }
    for (std::size_t at = 0; const std::size_t identity : roster.identify(firm)) {
      bodies.resize(std::max(bodies.size(), identity + 1));
      bodies[identity].push_back({k, firm[at++]});
    }
    for (const auto& [newcomer, known] : roster.corrections) join(bodies[newcomer], bodies[known]);
  }
  join_the_fleeting(bodies);
  const auto is_enough = [&](std::size_t sightings) {
    return sightings > 0 && sightings >= std::min(kTracking.file.sightings, moments_.size());
  };
  std::erase_if(bodies, [&](const Person& body) { return !is_enough(body.size()); });
  // Whoever was proven in the end was a person from the start.
  const auto is_thing = [](const Person& body) {
    return std::ranges::none_of(body, [](Appearance it) { return it.sighting->track->proven(); });
  };
  // A very short video may hold no moment in which a person is seen well.
  const bool is_short = moments_.empty() || moments_.back().seconds < kTracking.patience;
  if (!(is_short && std::ranges::all_of(bodies, is_thing))) std::erase_if(bodies, is_thing);

  std::vector<std::pair<double, std::size_t>> order;
  for (const Person& body : bodies) {
    double weight = 0;
    for (const Appearance each : body) weight += each.sighting->weight;
    order.emplace_back(-weight, order.size());
  }
  std::ranges::sort(order);
  std::vector<bool> peopled(moments_.size());
  for (const Person& body : bodies) {
    for (const Appearance each : body) peopled[each.moment] = true;
  }
  std::vector<Trajectory> people;
  for (const auto& [weight, k] : order) {
    if (!people.empty() && main_only_) break;
    people.push_back(trajectory(bodies[k], people.empty() ? &peopled : nullptr));
  }
  const auto has_hands = [](const Moment& moment) {
    return std::ranges::any_of(moment.hands, &HandSighting::is_near);
  };
  if (people.empty() && is_enough(std::size_t(std::ranges::count_if(moments_, has_hands)))) {
    people.push_back(trajectory({}, &peopled));
  }
  return people;
}

std::vector<Pose> Footage::steadied(std::span<const Appearance> person) const {
  if (person.empty()) return {};
  const Estimator& estimator = *reader_->estimator;
  const Build& build = reader_->build;
  std::vector<std::size_t> choices(person.size());
  if (estimator.smooth) {
    Settler settler(build);
    std::vector<std::vector<std::uint8_t>> origins;
    for (const Appearance each : person) {
      choices.back() = settler.push(each.sighting->seconds, each.sighting->readings);
      origins.push_back(settler.origins());
    }
    for (std::size_t k = person.size() - 1; k > 0; --k) choices[k - 1] = origins[k][choices[k]];
  }

  Trajectory seen;
  for (std::size_t k = 0; k < person.size(); ++k) {
    add(seen, person[k].sighting->seconds, offer(build, person[k].sighting->readings, choices[k]));
  }
  const auto& [joints, pixels, region] = estimator.filters;
  if (estimator.smooth && joints) joints->both_ways(coordinates(seen.joints), seen.times);
  if (estimator.smooth && pixels) pixels->both_ways(coordinates(seen.pixels), seen.times);

  std::vector<Pose> poses;
  Lifter lifter(build);
  for (std::size_t k = 0; k < person.size(); ++k) {
    const auto row = [&](const auto& all) {
      const auto values = std::span(all).subspan(k * build.joints, build.joints);
      return std::vector(values.begin(), values.end());
    };
    Pose& pose =
        poses.emplace_back(Pose{row(seen.joints), row(seen.confidence), row(seen.pixels), {}});
    lifter.lift({pose.joints, pose.pixels, pose.confidence}, seen.times[k]);
  }
  return poses;
}

Trajectory Footage::trajectory(std::span<const Appearance> person,
                               const std::vector<bool>* peopled) const {
  std::vector<Pose> poses = steadied(person);
  const std::size_t end = peopled ? moments_.size() : person.back().moment + 1;
  Trajectory all;
  for (std::size_t at = peopled ? 0 : person.front().moment, k = 0; at < end; ++at) {
    const bool is_seen = k < person.size() && person[k].moment == at;
    const Standing* track = is_seen ? person[k].sighting->track.get() : nullptr;
    Pose pose = is_seen ? std::move(poses[k++]) : unseen(reader_->build.joints);
    std::span<const HandSighting> hands;
    if (is_seen || (peopled && !(*peopled)[at])) hands = moments_[at].hands;
    add(all, moments_[at].seconds, hand_reader_ ? with_hands(hands, track, std::move(pose)) : pose);
  }
  return all;
}

}  // namespace anyview
