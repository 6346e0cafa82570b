// One pass over the sightings of a whole video, which gives each person a steady sequence.

#include <algorithm>

#include "support/interrupt.hpp"
#include "tracking/footage.hpp"
#include "tracking/placing.hpp"
#include "tracking/roster.hpp"

namespace anyview {
namespace {

/// Where both were seen at once, `into` keeps its own sighting.
template <class Person>
void join(Person& from, Person& into) {
  const auto moment = &Person::value_type::moment;
  Person both;
  std::ranges::set_union(into, from, std::back_inserter(both), {}, moment, moment);
  into = std::move(both), from = {};
}

/// Whoever is seen only for a moment, just where and when another comes or goes, is that other.
template <class Person>
void join_the_fleeting(std::vector<Person>& bodies) {
  const auto seconds = [](const auto& appearance) { return appearance.sighting->seconds; };
  constexpr double kBrief = kTracking.fleeting;
  for (Person& brief : bodies) {
    if (brief.empty() || seconds(brief.back()) - seconds(brief.front()) >= kBrief) continue;
    const auto is_beside = [&](const Person& other) {
      if (other.size() <= brief.size()) return false;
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
  std::erase_if(bodies, [&](const Person& body) {
    return body.size() < std::min(kTracking.file.sightings, moments_.size());
  });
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
  std::vector<Trajectory> people;
  for (const auto& [weight, k] : order) {
    if (people.empty() || !main_only_) people.push_back(steadied(bodies[k], people.empty()));
  }
  return people;
}

Trajectory Footage::steadied(std::span<const Appearance> person, bool whole) const {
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
    const Pose pose = offer(build, person[k].sighting->readings, choices[k]);
    seen.times.push_back(person[k].sighting->seconds);
    std::ranges::copy(pose.joints, std::back_inserter(seen.joints));
    std::ranges::copy(pose.confidence, std::back_inserter(seen.confidence));
    std::ranges::copy(pose.pixels, std::back_inserter(seen.pixels));
  }
  const auto& [joints, pixels, region] = estimator.filters;
  if (estimator.smooth && joints) joints->both_ways(coordinates(seen.joints), seen.times);
  if (estimator.smooth && pixels) pixels->both_ways(coordinates(seen.pixels), seen.times);

  const std::size_t first = whole ? 0 : person.front().moment, width = build.joints;
  const std::size_t frames = (whole ? moments_.size() : person.back().moment + 1) - first;
  Trajectory all{{},
                 std::vector(frames * width, Vector{NAN, NAN, NAN}),
                 std::vector(frames * width, 0.0f),
                 std::vector(frames * width, Point{NAN, NAN})};
  for (std::size_t k = 0; k < frames; ++k) all.times.push_back(moments_[first + k].seconds);
  Lifter lifter(build);
  for (std::size_t k = 0; k < person.size(); ++k) {
    const auto spread = [&](const auto& from, auto& to) {
      const auto row = std::span(to).subspan((person[k].moment - first) * width, width);
      std::copy_n(&from[k * width], width, row.begin());
      return row;
    };
    lifter.lift({spread(seen.joints, all.joints), spread(seen.pixels, all.pixels),
                 spread(seen.confidence, all.confidence)},
                seen.times[k]);
  }
  return all;
}

}  // namespace anyview
