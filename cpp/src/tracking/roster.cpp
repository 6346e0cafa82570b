#include "tracking/roster.hpp"

#include <algorithm>
#include <ranges>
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
  std::vector<const Entry*> known(sightings.size());
  for (std::size_t k = 0; k < sightings.size(); ++k) {
    for (const Entry& entry : entries_) {
      if (entry.latest.track == sightings[k]->track) known[k] = &entry;
    }
  }
  // Two who were seen together for longer than a dissolve are two, however they dress.
  const auto follows = [](const Entry& newcomer, const Entry& absent) {
    const double together = absent.latest.seconds - newcomer.latest.seconds + newcomer.seconds_seen;
    return together < kTracking.fleeting && absent.seconds_seen - together > kTracking.fleeting;
  };
  std::vector<std::tuple<double, std::size_t, const Entry*>> returns;
  for (std::size_t k = 0; k < sightings.size(); ++k) {
    // A first sight may be a poor one, so a newcomer can yet turn out to be somebody known.
    if (known[k] && known[k]->seconds_seen >= kTracking.patience) continue;
    for (const Entry& entry : entries_) {
      if (std::ranges::count(known, &entry)) continue;
      if (known[k] && !follows(*known[k], entry)) continue;
      if (const auto how = doubt(entry.latest, *sightings[k]))
        returns.emplace_back(*how, k, &entry);
    }
  }
  std::ranges::sort(returns);
  corrections.clear();
  std::vector<bool> settled(sightings.size());
  for (const auto& [how, k, entry] : returns) {
    if (settled[k] || std::ranges::count(known, entry)) continue;
    if (known[k]) corrections.emplace_back(known[k]->identity, entry->identity);
    known[k] = entry, settled[k] = true;
  }

  std::vector<Entry> present;
  std::vector<std::size_t> numbers;
  for (std::size_t k = 0; k < sightings.size(); ++k) {
    const Sighting& now = *sightings[k];
    Entry& entry = present.emplace_back(known[k] ? *known[k] : Entry{count_++, 0, now});
    if (entry.latest.track == now.track) entry.seconds_seen += now.seconds - entry.latest.seconds;
    entry.latest = now;
    numbers.push_back(entry.identity);
  }
  std::erase_if(entries_, [&](const Entry& it) {
    return std::ranges::count(numbers, it.identity) ||
           std::ranges::count(corrections | std::views::keys, it.identity);
  });
  const std::size_t remembered = std::min(entries_.size(), kTracking.looks.remembered);
  entries_.erase(entries_.begin(), entries_.end() - std::ptrdiff_t(remembered));
  std::ranges::move(present, std::back_inserter(entries_));
  return numbers;
}

}  // namespace anyview
