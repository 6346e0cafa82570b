#pragma once

#include <map>

#include "tracking/arms.hpp"
#include "tracking/placing.hpp"

namespace anyview {

/// Follows hands beside a `Tracker`, which knows nothing of them. A hand is found at a wrist, or by
/// its palm where there is no body, and is then followed by its own joints.
class HandTracker {
 public:
  /// Without a reader it finds nothing. Throws InputError for bodies that are not BlazePose's.
  HandTracker(std::shared_ptr<const HandReader> reader, const Layout& bodies);

  /// The hands in the next frame. Bodies that are drawn into a hand are taken out of `people`.
  std::vector<HandSighting> step(const Frame& frame, std::vector<Sighting>& people);

 private:
  struct Followed : HandSighting {
    Ruler ruler = {};
  };
  struct Wrist {
    /// Since when it is in sight without a hand, the last look for one, and until when the searches
    /// for its palm are paid.
    double bare_since = NAN, tried_at = -INFINITY, paid_until = -INFINITY;
    /// Where its hand would be now, and where that was last tried.
    Region region = {}, tried = {};
  };
  struct Body {
    double doubted_at;
    bool is_hand = false;
    double searched_at = -INFINITY;
    std::array<Wrist, 2> wrists = {};
  };

  std::vector<std::optional<Hand>> home_in(const Image& image, std::vector<Region> regions,
                                           bool are_new) const;
  bool is_followed(const Hand& hand) const;
  void follow(const Frame& frame);
  void admit(const Frame& frame, std::vector<Region> regions, float sure);
  std::vector<Wrist*> bare_wrists(const Frame& frame, std::span<const Sighting> people);
  void search_wrists(const Frame& frame, std::span<const Sighting> people);
  void search_in(const Frame& frame, const Region& view, float sure);
  void search_palms(const Frame& frame, std::span<const Sighting> people);
  void unmask(const Frame& frame, std::vector<Sighting>& people);
  void give_out(const Image& image, std::span<const Sighting> people);
  std::vector<HandSighting> sightings() const { return {hands_.begin(), hands_.end()}; }

  std::shared_ptr<const HandReader> reader_;
  std::vector<Followed> hands_;
  std::map<std::shared_ptr<Standing>, Body> bodies_;
  double seconds_ = -INFINITY, searched_at_ = -INFINITY;
  std::size_t searches_ = 0;
};

}  // namespace anyview
