#pragma once

#include <array>

namespace anyview {

/// All that decides how hands are found, followed and given to people. Times are in seconds, and
/// distances in sides of a hand's region unless another unit is named.
struct HandSettings {
  struct {
    /// The presence that is worth another crop, that keeps a hand going, that starts one at a
    /// wrist, and that starts one anywhere.
    float hint = 0.1f, present = 0.5f, sure = 0.7f, sure_alone = 0.8f;
    /// A hand is read at most so many times in a frame, until its crop is `settled` on its
    /// region, or `near` it if the hand was followed there.
    int most = 3;
    double settled = 0.1, near = 0.25;
    /// Two readings are of one hand if their joints are so near.
    double same = 0.12;
  } reading;

  struct {
    /// The first crop's side in metres, and the least in pixels that can show fingers.
    double metres = 0.23, least_pixels = 20;
    /// The confidence in a wrist that is worth a look.
    float seen = 0.2f;
    /// A bare wrist waits for this share of the time that it has been bare, but at most for
    /// `still_pause`, or for `moving_pause` once it has `moved`.
    double backing_off = 0.3, still_pause = 1, moving_pause = 0.2, moved = 0.4;
    /// Where that crop fails, the palm detector is shown so many times its side. Each search takes
    /// `still_pause` to pay for, and so many seconds can be saved up.
    double view = 3, savings = 2;
    /// Against that first crop: how near a hand is to its wrist, and how much smaller or larger.
    double reach = 0.7, smaller = 2.5, larger = 4;
  } wrists;

  struct {
    /// Between runs of the palm detector: with nobody in the picture, with one hand alone, and
    /// with a body that has no hand, and so may be one.
    double empty_pause = 0.25, single_pause = 0.5, body_pause = 2;
    /// It is shown the whole picture at these sides in turn, as it misses some large palms.
    std::array<double, 2> zooms = {1, 1.6};
  } palms;

  struct {
    /// As shares of the picture's mean side: a hand that is near enough to be seen without its
    /// body, and one that fills the picture.
    double near = 0.16, filling = 0.55;
    /// A body whose head and shoulders lie this near a hand's centre is drawn into that hand.
    double covered = 0.6;
    /// A body is trusted once no hand has explained it for so long.
    double doubt_seconds = 1;
  } close_ups;

  struct {
    /// For how long the network's word on a hand's side is remembered.
    double memory_seconds = 0.3;
    /// How much nearer the other wrist must be to overrule that word.
    double weight = 1;
  } sides;
};

inline constexpr HandSettings kHands{};

}  // namespace anyview
