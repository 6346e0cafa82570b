#pragma once

// Two people travel through the core as one clip, whose frames hold the first person's joints and
// then the second's. All that keeps, checks or follows frames then serves them unchanged.

#include "anyview/clip.hpp"
#include "kernels/curve.hpp"
#include "skeleton/body.hpp"
#include "skeleton/clean.hpp"

namespace anyview {

constexpr std::size_t kRoomToJoin = 3;

/// The scene as one clip, for a layout of so many `joints` a person. `room` has kRoomToJoin floats
/// for each coordinate of the first person.
Clip join(const Scene& scene, std::size_t joints, float* room);

/// Each person's body, as it reads from frames of so many people.
std::vector<Body> bodies_in_frame(const Body& body, std::size_t people);

/// The distance between two trunks, in torso lengths. NaN if neither frame shows a torso.
float torsos_apart(const float* frame, const Body& body, const float* other_frame,
                   const Body& other_body);

/// As `clean`, on the frames that show both. A row is the point midway between their hips, and
/// then the two bodies.
Curve clean_pair(const Clip& clip, const Body& first, const Body& second, Cleaning cleaning,
                 Scratch& scratch);

/// Where a person's joints begin in such a row.
inline std::size_t column_of(int person, const Body& body) { return 3 + person * body.width(); }

}  // namespace anyview
