#include "tracking/roster.hpp"

#include <algorithm>
#include <tuple>

#include "tracking/settings.hpp"

namespace anyview {
namespace {

/// Empty for a stranger. The clothes must match in any case; the place only makes that easier, and
/// settles ties.
std::optional<double> doubt(const Sighting& last, const Sighting& now) {
  const double unlike = last.look.difference(now.look) / kTracking.looks.same;
  const bool recent = now.seconds - last.seconds < kTracking.patience;
  if (!(unlike < 1 || (recent && last.could_be(now.pose, now.look)))) return {};
  return std::fmax(unlike, 0) + std::min(last.pose.region.distance(now.pose.region), 1.0);
}

}  // namespace

std::vector<std::size_t> Roster::identify(std::span<const Sighting* const> sightings) {
  std::vector<std::optional<std::size_t>> identities(sightings.size());
  std::vector<bool> present(entries_.size());
  const auto match = [&](std::size_t seen, std::size_t entry) {
    if (identities[seen] || present[entry]) return;
    identities[seen] = entries_[entry].identity, present[entry] = true;
  };
  for (std::size_t seen = 0; seen < sightings.size(); ++seen) {
    for (std::size_t entry = 0; entry < entries_.size(); ++entry) {
      if (entries_[entry].latest.track == sightings[seen]->track) match(seen, entry);
    }
  }
  std::vector<std::tuple<double, std::size_t, std::size_t>> returns;
  for (std::size_t seen = 0; seen < sightings.size(); ++seen) {
    for (std::size_t entry = 0; entry < entries_.size() && !identities[seen]; ++entry) {
      if (present[entry]) continue;
      const std::optional<double> how = doubt(entries_[entry].latest, *sightings[seen]);
      if (how) returns.emplace_back(*how, seen, entry);
    }
  }
  std::ranges::sort(returns);
  for (const auto& [how, seen, entry] : returns) match(seen, entry);

  std::erase_if(entries_,
                [&](const Entry& it) { return std::ranges::count(identities, it.identity); });
  entries_.erase(
      entries_.begin(),
      entries_.end() - std::ptrdiff_t(std::min(entries_.size(), kTracking.looks.remembered)));
  std::vector<std::size_t> numbers;
  for (std::size_t seen = 0; seen < sightings.size(); ++seen) {
    numbers.push_back(identities[seen] ? *identities[seen] : count_++);
    entries_.push_back({numbers.back(), *sightings[seen]});
  }
  return numbers;
}

}  // namespace anyview
