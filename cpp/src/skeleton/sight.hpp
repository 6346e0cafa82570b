#pragma once

#include <span>

#include "anyview/clip.hpp"
#include "kernels/curve.hpp"
#include "skeleton/body.hpp"

namespace anyview {

/// Whether a frame of a valid clip gives a body joint, and with some confidence.
bool is_seen(const Clip& clip, std::size_t frame, const Body& body, int joint);

/// False if, in most frames that show the shoulders or a hand, no joint of the `part` is seen. The
/// part that is a body's hands is shown if either is present for a while.
bool shows(const Clip& clip, const Body& body, std::span<const int> part);

/// Hangs hips below the shoulders of a curve that has none, so that the upper body has axes.
/// False if it lacks a shoulder too.
bool stand_in_for_hips(Curve curve, const Body& body, float* rows);

}  // namespace anyview
