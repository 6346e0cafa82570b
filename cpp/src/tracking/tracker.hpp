#pragma once

#include <deque>
#include <list>

#include "tracking/probe.hpp"
#include "tracking/track.hpp"

namespace anyview {

/// Follows the people in a sequence of frames: the one tracker behind files and live video.
class Tracker {
 public:
  /// With `main_only`, it follows just those who could turn out to be the main person.
  /// Without `close_ups` at its opening, it leaves them to its sweeps.
  Tracker(std::shared_ptr<const Reader> reader, std::size_t max_people, bool main_only = false,
          bool close_ups = true)
      : reader_(std::move(reader)),
        max_people_(max_people),
        main_only_(main_only),
        opens_with_close_ups_(close_ups) {}

  /// Everybody in the next frame, the weightiest first. Some may not be proven yet.
  std::vector<Sighting> step(const Frame& frame);
  /// Everybody in a photo, where no later frame can widen the search or settle a doubt.
  std::vector<Sighting> study(const Frame& photo);

  /// The last sight of everybody who is followed, or still looked for.
  std::vector<const Sighting*> in_mind() const;

 private:
  std::vector<Sighting> sightings() const;
  std::size_t people() const;
  bool is_urgent() const;
  /// To a place among those who are followed.
  double claim(const Track& track) const { return main_only_ ? track.weight() : track.claim(); }

  void open(Probe& probe);
  void glance(const Frame& frame);
  void follow(const Frame& frame);
  void drop_doubles();
  void miss(const Track& track);
  void search_changes(Probe& probe);
  void search_next(Probe& probe);
  void search_past_top(Probe& probe);
  void sweep(Probe& probe);
  bool search_in(Probe& probe, const View& view);
  bool admit(Probe& probe, const Pose& pose, bool clear);
  bool put_back(Probe& probe, const Pose& pose);
  void forget_misreadings(const Pose& whole);
  bool has_room(const Image& image, const Region& region, double liveliness) const;
  bool contends(const Image& image, const Region& region, double share) const;
  void make_room(const Image& image);

  std::shared_ptr<const Reader> reader_;
  std::size_t max_people_;
  bool main_only_, opens_with_close_ups_;
  std::list<Track> tracks_;
  std::vector<Sighting> missed_;
  /// Views that are due, about one in each frame.
  std::deque<View> agenda_;
  std::optional<Changes> changes_;
  double paid_until_ = -INFINITY, swept_at_ = -INFINITY, past_top_at_ = -INFINITY;
  std::size_t searches_ = 0;
};

}  // namespace anyview
