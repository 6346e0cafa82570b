#include "tracking/tracker.hpp"

#include <algorithm>
#include <functional>

namespace anyview {
namespace {

constexpr auto kSearch = kTracking.search;
constexpr auto kReading = kTracking.reading;
constexpr auto kMovement = kTracking.movement;

bool is_person(const Track& track) { return track.standing().proven(); }

}  // namespace

std::vector<Sighting> Tracker::step(const Frame& frame) {
  const bool opening = !changes_ || !changes_->suits(frame.image);
  if (opening) changes_.emplace(frame);
  const auto waits = [](const Track& it) { return it.is_still() || !it.standing().firm; };
  const bool glances = std::ranges::any_of(tracks_, waits) || is_urgent() ||
                       frame.seconds - changes_->seconds() > kSearch.glance_pause;
  if (glances) glance(frame);
  follow(frame);
  Probe probe(*reader_, frame);
  if (opening) {
    open(probe);
  } else if (glances || !missed_.empty() || !agenda_.empty()) {
    glance(frame);
    search_past_top(probe);
    search_changes(probe);
    if (!probe.is_spent()) search_next(probe);
    if (!probe.is_spent()) sweep(probe);
  }
  make_room(frame.image);
  return sightings();
}

std::vector<Sighting> Tracker::study(const Frame& photo) {
  opens_with_close_ups_ = false;
  step(photo);
  if (!people()) {
    for (Track& track : tracks_) track.standing().firm |= track.standing().anatomy->is_human();
  }
  Probe probe(*reader_, photo);
  // Bones alone are no proof in these: with so many tries, some furniture would pass.
  const Region whole = wide_views(photo.image).front().region;
  for (const auto& views : {views_of(photo.image, whole), close_views(photo.image, 0)}) {
    for (const View& view : views) {
      if (!people())
        search_in(probe, {view.region, view.direct() ? View::without_detector : View::any});
    }
  }
  while (!agenda_.empty()) search_next(probe);
  make_room(photo.image);
  return sightings();
}

std::vector<const Sighting*> Tracker::in_mind() const {
  std::vector<const Sighting*> all;
  for (const Track& track : tracks_) all.push_back(&track.last());
  for (const Sighting& each : missed_) all.push_back(&each);
  return all;
}

std::vector<Sighting> Tracker::sightings() const {
  std::vector<Sighting> all;
  for (const Track& track : tracks_) all.push_back(track.last());
  return all;
}

std::size_t Tracker::people() const {
  return std::size_t(std::ranges::count_if(tracks_, is_person));
}

bool Tracker::is_urgent() const {
  return !missed_.empty() || std::ranges::none_of(tracks_, &Track::holds);
}

void Tracker::open(Probe& probe) {
  const Frame& frame = probe.frame;
  swept_at_ = frame.seconds;
  agenda_.clear();
  for (const View& view : wide_views(frame.image)) {
    if (!(view.direct() && people())) search_in(probe, view);
  }
  for (const View& view : last_views(frame.image)) {
    if (tracks_.empty()) search_in(probe, view);
  }
  if (!opens_with_close_ups_) return;
  std::ranges::copy(close_views(frame.image, 0), std::back_inserter(agenda_));
  while (!agenda_.empty() && tracks_.empty()) search_next(probe);
  if (!people()) std::ranges::copy(close_views(frame.image, 1), std::back_inserter(agenda_));
}

void Tracker::glance(const Frame& frame) {
  if (changes_->seconds() == frame.seconds) return;
  std::vector<Changes::Body> bodies;
  for (const Sighting* each : in_mind()) bodies.push_back(each->pose.pixels);
  changes_->update(frame, bodies);
}

void Tracker::follow(const Frame& frame) {
  std::vector<Region> regions;
  std::vector<bool> wanted;
  for (Track& track : tracks_) {
    const std::optional<Region> region = track.next_region(frame.seconds, *changes_);
    wanted.push_back(region.has_value());
    if (region) regions.push_back(*region);
  }
  const std::vector<Pose> poses = reader_->read(frame, regions);

  std::size_t next_track = 0, next_pose = 0;
  tracks_.remove_if([&](Track& track) {
    const Pose* read = wanted[next_track++] ? &poses[next_pose++] : nullptr;
    const bool goes_on = track.advance(frame, *changes_, read);
    if (!goes_on) miss(track);
    return !goes_on;
  });
  drop_doubles();
  std::erase_if(missed_, [&](const Sighting& each) {
    return frame.seconds - each.seconds >= kTracking.patience;
  });
}

void Tracker::miss(const Track& track) {
  if (!track.standing().firm) return;
  missed_.push_back(track.last());
  paid_until_ = -INFINITY, searches_ = 0;  // Searches for newcomers must not hold up this one.
}

/// Of two tracks on one body, one may have slid off somebody who is now hidden, and must be
/// sought. It then has the wrong colours. Otherwise the younger was only a second reading.
/// A person never gives way to a skeleton that is not proven.
void Tracker::drop_doubles() {
  for (auto a = tracks_.begin(); a != tracks_.end();) {
    const auto is_double = [&](const Track& other) { return same_body(a->pose(), other.pose()); };
    const auto b = std::find_if(std::next(a), tracks_.end(), is_double);
    if (b == tracks_.end()) {
      ++a;
      continue;
    }
    const double age = changes_->seconds() - std::max(a->found_at(), b->found_at());
    const bool second_reading =
        age < kTracking.patience && !a->last().look.new_parts(b->last().look);
    const bool is_a_worse = second_reading ? a->found_at() > b->found_at()
                                           : a->clothes().unlike() > b->clothes().unlike();
    const bool drops_a = is_person(*a) == is_person(*b) ? is_a_worse : is_person(*b);
    const auto dropped = drops_a ? a++ : b;
    if (!second_reading) miss(*dropped);
    tracks_.erase(dropped);
  }
}

/// Takes a few of the views in turn. Time without searches is saved up, within limits.
void Tracker::search_changes(Probe& probe) {
  const Frame& frame = probe.frame;
  const bool urgent = is_urgent();
  if (paid_until_ > frame.seconds && !urgent) return;
  std::vector<std::vector<View>> places;
  std::vector<Changes::Body> bodies;
  for (const Sighting& each : missed_) places.push_back(views_of(frame.image, each.pose.region));
  for (const Track& track : tracks_) {
    bodies.push_back(track.pose().pixels);
    if (track.may_misread()) places.push_back(views_of(frame.image, track.pose().region));
  }
  const std::size_t most = places.size() + kSearch.patches;
  for (const Region& patch : changes_->patches(bodies)) {
    if (places.size() < most && has_room(frame.image, patch, 1)) {
      places.push_back(views_of(frame.image, patch));
    }
  }
  if (places.empty()) {
    searches_ = 0;
    return;
  }
  std::vector<View> views;
  const std::size_t longest = std::ranges::max_element(places, {}, std::ranges::size)->size();
  for (std::size_t turn = 0; turn < longest; ++turn) {
    for (const auto& place : places) {
      if (turn < place.size()) views.push_back(place[turn]);
    }
  }
  std::ranges::copy(wide_views(frame.image), std::back_inserter(views));
  if (!urgent) std::erase_if(views, [](const View& view) { return view.direct(); });

  for (std::size_t k = 0; k < kSearch.views && paid_until_ <= frame.seconds; ++k) {
    paid_until_ = std::max(paid_until_, frame.seconds - urgent * kTracking.patience) +
                  (urgent ? kSearch.urgent_pause : kSearch.busy_pause);
    if (search_in(probe, views[searches_++ % views.size()]) || probe.is_spent()) break;
  }
}

/// Goes on while it finds people, and passes over views that could show nobody who matters.
void Tracker::search_next(Probe& probe) {
  while (!agenda_.empty()) {
    const View view = agenda_.front();
    agenda_.pop_front();
    if (has_room(probe.frame.image, view.region, 1) && !search_in(probe, view)) return;
  }
}

/// Somebody whose head is above the picture is missed by the detector, and misread in every crop
/// that fits the picture. So the change is taken whole, with whatever misreads it.
void Tracker::search_past_top(Probe& probe) {
  const Frame& frame = probe.frame;
  if (people() || frame.seconds - past_top_at_ < kSearch.glance_pause) return;
  for (const Region& patch : changes_->patches({})) {
    if (const std::optional<View> view = view_past_top(patch)) {
      past_top_at_ = frame.seconds;
      search_in(probe, *view);
      return;
    }
  }
}

/// Now and then takes the next view of all, for people who have not moved.
void Tracker::sweep(Probe& probe) {
  const Frame& frame = probe.frame;
  if (frame.seconds - swept_at_ < kSearch.quiet_pause) return;
  std::vector<View> views = wide_views(frame.image);
  std::ranges::copy(close_views(frame.image, 0), std::back_inserter(views));
  if (people()) std::erase_if(views, [](const View& view) { return view.direct(); });
  search_in(probe,
            views[std::size_t(std::abs(frame.seconds) / kSearch.quiet_pause) % views.size()]);
  swept_at_ = frame.seconds;
}

bool Tracker::search_in(Probe& probe, const View& view) {
  const float sure = missed_.empty() ? kReading.sure : kReading.sure_again;
  if (view.direct()) {
    const std::optional<Pose> pose = probe.home_in(view.region, sure);
    // So large a crop stretches a body that fits the picture, and would displace its true reading.
    const bool fits = pose && Box(pose->pixels).low.y >= 0;
    if (view.kind == View::past_top && fits && !tracks_.empty()) return false;
    // With no head to go by, a body that is mostly guessed is a streak at the frame's edge.
    return pose && probe.share_seen(*pose) >= kReading.seen && admit(probe, *pose, false);
  }
  std::vector<Detection> found = probe.detect(view.region);
  found.resize(std::min(found.size(), kSearch.detections));
  bool admitted = false;
  for (const Detection& each : found) {
    if (!each.region.is_valid()) continue;
    const auto taker = std::ranges::find_if(tracks_, [&](const Track& track) {
      return each.region.distance(track.pose().region) <= kSearch.taken;
    });
    if (taker != tracks_.end()) {
      if (are_aligned(each.region, taker->pose().region)) continue;
      if (const std::optional<Pose> pose = probe.home_in(each.region, sure)) put_back(probe, *pose);
      continue;
    }
    if (missed_.empty() && !has_room(probe.frame.image, each.region, 1)) continue;
    const bool clear = each.score >= kSearch.clear;
    if (view.kind == View::clear_only && !clear) continue;
    const std::optional<Pose> pose = probe.home_in(each.region, sure);
    admitted |= pose && admit(probe, *pose, clear);
  }
  return admitted;
}

bool Tracker::admit(Probe& probe, const Pose& pose, bool clear) {
  const Frame& frame = probe.frame;
  const bool well_formed = pose.misfit && *pose.misfit < kTracking.anatomy.well_formed;
  if (well_formed && Box(pose.pixels).low.y < 0) forget_misreadings(pose);
  const auto is_it = [&](const Track& track) { return same_body(pose, track.pose()); };
  if (put_back(probe, pose) || std::ranges::any_of(tracks_, is_it)) return false;
  Look look(frame.image, pose, reader_->build, changes_->white());
  // Whoever was found in a lost person's place may well be them, in a reading of other colours. The
  // furniture around must not then pass for their return.
  const auto lost = std::ranges::find_if(missed_, [&](const Sighting& each) {
    const auto succeeds = [&](const Track& track) {
      return track.found_at() > each.seconds && overlap(track.pose(), each.pose);
    };
    return each.could_be(pose, look) && std::ranges::none_of(tracks_, succeeds);
  });
  const bool returns = lost != missed_.end();
  const double liveliness = changes_->at(pose.pixels) ? 1 : kMovement.still_weight;
  if (!returns && !has_room(frame.image, pose.region, liveliness)) return false;

  const auto covers = [&](const Track& track) { return overlap(track.pose(), pose); };
  const bool expected =
      returns && !changes_->is_scenery(pose.pixels) && std::ranges::none_of(tracks_, covers);
  const double doubt = clear || expected ? 0 : probe.unsteadiness(pose);
  // Furniture has such bones by chance, so this is only for want of anybody better.
  const bool excused = well_formed && tracks_.empty() && missed_.empty();
  if (!(doubt < kReading.shaky || excused)) return false;

  // In the place and colours of somebody who is followed, it can only be a better reading of them.
  const auto beneath = std::ranges::find_if(tracks_, [&](const Track& track) {
    return covers(track) && track.last().could_be(pose, look);
  });
  const Sighting* former = beneath != tracks_.end() ? &beneath->last() : returns ? &*lost : nullptr;
  if (beneath != tracks_.end()) {
    // A whole skeleton is often drawn into a part of a body, and is quite steady there.
    const bool is_larger =
        kTracking.following.shrink * pose.region.side > beneath->pose().region.side;
    if (!is_larger && probe.unsteadiness(beneath->pose()) <= doubt) return false;
  }

  const std::shared_ptr<Standing> earlier = former ? former->track : nullptr;
  Standing standing = former ? *earlier : Standing{false, std::make_shared<Anatomy>(), false};
  standing.firm = doubt == 0;
  if (former) look = former->look;
  // A track that misreads this person, or has slid off them, gives way.
  tracks_.remove_if([&](const Track& track) {
    return track.last().track == earlier || track.clothes().have_moved_to(look);
  });
  std::erase_if(missed_, [&](const Sighting& each) { return each.track == earlier; });
  changes_->mark_occupied(pose.pixels);
  probe.examine(pose, *standing.anatomy);
  tracks_.emplace_back(*reader_, frame, *changes_, pose, look, standing);
  if (!earlier && standing.proven()) {
    for (const View& view : views_beside(frame.image, pose.region)) agenda_.push_front(view);
  }
  return true;
}

/// Corrects a track that hangs from this pose's shoulders in another direction, if it is clearly
/// the less steady, as a skeleton is that merely turns with its crop.
bool Tracker::put_back(Probe& probe, const Pose& pose) {
  const auto swung = std::ranges::find_if(
      tracks_, [&](const Track& track) { return has_swung(track.pose(), pose, reader_->build); });
  if (swung == tracks_.end()) return false;
  const double doubt = probe.unsteadiness(pose);
  if (!(doubt < kReading.shaky && doubt + kReading.steady < probe.unsteadiness(swung->pose())))
    return false;
  const Look look(probe.frame.image, pose, reader_->build, changes_->white());
  swung->correct(probe.frame, pose, look);
  return true;
}

/// What spoke against skeletons that were drawn into a part of this body says nothing of the whole.
void Tracker::forget_misreadings(const Pose& whole) {
  const auto misreads = [&](const Sighting& each) {
    return !each.track->anatomy->is_human() && overlap(each.pose, whole);
  };
  tracks_.remove_if([&](const Track& track) { return misreads(track.last()); });
  std::erase_if(missed_, misreads);
}

bool Tracker::has_room(const Image& image, const Region& region, double liveliness) const {
  const double own = kMovement.contender * prominence(region, image) * liveliness;
  const auto yields = [&](const Track& track) { return is_person(track) && own > claim(track); };
  return (people() < max_people_ || std::ranges::any_of(tracks_, yields)) &&
         contends(image, region, kMovement.contender);
}

bool Tracker::contends(const Image& image, const Region& region, double share) const {
  return !main_only_ || std::ranges::all_of(tracks_, [&](const Track& track) {
    return prominence(region, image) >= share * track.weight();
  });
}

void Tracker::make_room(const Image& image) {
  const auto sort_by = [&](auto measure) {
    const auto rank = [&](const Track& it) {
      return std::pair(is_person(it),
                       is_person(it) ? measure(it) : it.standing().anatomy->evidence);
    };
    tracks_.sort([&](const Track& a, const Track& b) { return rank(a) > rank(b); });
  };
  sort_by([&](const Track& it) { return claim(it); });
  std::size_t persons = 0, others = 0;
  tracks_.remove_if([&](const Track& track) {
    if (!is_person(track)) return ++others > kTracking.anatomy.unproven;
    // The bar is lower than for newcomers, so that nobody is dropped and found in turns.
    return ++persons > max_people_ ||
           !contends(image, track.pose().region, kMovement.contender * kMovement.contender);
  });
  sort_by(std::mem_fn(&Track::weight));
}

}  // namespace anyview
