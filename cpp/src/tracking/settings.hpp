#pragma once

#include <array>
#include <cstddef>

namespace anyview {

/// A turn in radians and a zoom of a crop.
struct Nudge {
  double turn, zoom;
  bool operator==(const Nudge&) const = default;
};

/// All that decides how people are found, followed and told apart. Times are in seconds, and
/// distances in sides of a person's region unless another unit is named.
struct TrackerSettings {
  /// For how long a lost person is looked for, and a doubtful one is given to move.
  double patience = 2;
  /// The longest fade or dissolve, in which a person passes through colours that are nobody's.
  double fleeting = 1;

  struct {
    /// Seconds of video that pay for one view: when something changes while nobody is followed or
    /// somebody was just lost, when it changes beside those who are followed, and anywhere.
    double urgent_pause = 0.06, busy_pause = 0.4, quiet_pause = 2;
    /// Between looks for change, while everybody is in motion and well followed.
    double glance_pause = 0.16;
    /// The most views in a frame, patches of change to take them from, and detections in a view.
    std::size_t views = 4, patches = 2, detections = 8;
    /// After so many runs of the networks a frame begins no further view. Half as many would miss
    /// people in short clips.
    std::size_t runs = 8;
    /// A close-up's share of the frame, and the fewest pixels across in which anybody is found.
    double close_up = 0.4, least_pixels = 96;
    /// Up to so many pixels, the detector mostly sees as much in the whole frame as in its squares.
    double small_frame = 320;
    /// The detector misses people in a view that is more than so many times their size.
    double detector_range = 2;
    /// The detector's score that is trusted without further checks.
    float clear = 0.92f;
    /// A detection this near a track is of the same person.
    double taken = 0.2;
  } search;

  struct {
    /// The presence that starts a track, that resumes a lost one, and that keeps one going.
    float sure = 0.95f, sure_again = 0.7f, present = 0.5f;
    /// The share of joints that must be in the picture, and of limbs that must be seen where the
    /// detector saw no head.
    float in_picture = 0.15f, seen = 0.4f;
    /// A new region is moved at most so many times, until it shifts by less than `settled`.
    int moves = 4;
    double settled = 0.1;
    /// Between the readings of nudged crops: at most for a person, and for one who must yet move.
    double steady = 0.02, shaky = 0.05;
    /// A network that misreads one crop often reads another correctly.
    std::array<Nudge, 5> nudges = {{{0, 1}, {-0.35, 1}, {0.35, 1}, {0, 0.8}, {0, 1.3}}};
    /// For how long a nudge that helped is kept.
    double nudge_seconds = 0.5;
  } reading;

  struct {
    /// The misfit that excuses unsteadiness, and the most that speaks for a person at all.
    float well_formed = 0.12f, human = 0.2f;
    /// Of the sum over readings: the most that is held against a body, and what proves it human.
    float least_evidence = -2, proof = 0.15f;
    /// More readings a second than this tell nothing new.
    double readings = 15;
    /// How many bodies are followed without proof.
    std::size_t unproven = 8;
  } anatomy;

  struct {
    /// No body leaps farther than `leap` and `speed` a second, or shrinks to under `shrink`.
    double leap = 0.3, speed = 2, shrink = 0.85;
    /// For how long the network may be in doubt of somebody.
    double blur_seconds = 0.1;
    /// Metres between one skeleton and the next that call for a second reading.
    double jump = 0.2;
    /// Somebody who is found this near a lost person is on their spot.
    double same_spot = 0.6;
    /// Two poses are one body if each one's joints are so near the other's, for its size.
    double same_joints = 0.05;
    /// The radians between two regions that point the same way.
    double same_way = 0.5;
  } following;

  struct {
    /// What a second costs away from the first reading: with another one, and with swapped sides.
    double second_opinion = 1, relabelling = 2.5;
    /// Estimates differ even when no time passes, and a long gap is not paid for in full.
    double jitter_seconds = 0.05, longest_step = 0.2;
  } flips;

  struct {
    /// As shares of white: the least and the most that it takes to count as change.
    float least = 0.04f, most = 0.15f;
    /// Between those it takes so many times the noise.
    float noises = 3.5f;
    double memory_seconds = 0.5;
    /// The share of joints on the empty room that ends a track, and that marks a newcomer's place.
    float scenery = 0.9f, occupied = 0.7f;
  } change;

  struct {
    /// How unlike themselves a person may look on returning. Twice that is allowed on the spot.
    float same = 0.1f;
    /// How many absent people keep their numbers.
    std::size_t remembered = 32;
  } looks;

  struct {
    /// What a limb covers in `seconds`: when still, and when acting.
    double still = 0.01, acting = 0.04, seconds = 0.3;
    /// What somebody who is still counts for, beside an equally prominent person who acts.
    double still_weight = 0.03;
    /// Somebody who is still is read so seldom, once their track has so many readings.
    double still_pause = 1;
    int readings = 15;
    /// Who could reach this share of the first person's weight may be the main person.
    double contender = 0.7;
  } movement;

  struct {
    /// The most who are followed at once, and who contend to be the main person.
    std::size_t people = 8, contenders = 3;
    /// Whoever is seen less often was never there.
    std::size_t sightings = 3;
  } file;
};

inline constexpr TrackerSettings kTracking{};

}  // namespace anyview
