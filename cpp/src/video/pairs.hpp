#pragma once

#include <map>

#include "anyview/video.hpp"
#include "layouts/blending.hpp"
#include "skeleton/body.hpp"
#include "tracking/placing.hpp"

namespace anyview {

/// By then a stream has ended the action of somebody who is out of sight, or of two who have
/// parted.
inline constexpr double kForgottenAfter = 2;

/// The pairs of a live video. Each has a stream only while it is within the model's reach.
class Pairs {
 public:
  Pairs(const Model& model, const Layout& layout, Lens lens);

  /// Each adds its updates, whose events are valid until the next call.
  void push(std::span<const Person> people, const Frame& frame, std::vector<PersonUpdate>& updates);
  void finish(std::vector<PersonUpdate>& updates);

 private:
  struct Meeting {
    PairStream stream;
    double last_near;
    bool is_over = false;
  };

  const Model model_;
  const Build build_;
  const Body body_;
  const Blending to_model_;
  const Lens lens_;
  const float reach_;
  std::map<std::size_t, Placer> placers_;
  std::map<std::pair<std::size_t, std::size_t>, Meeting> meetings_;
};

}  // namespace anyview
