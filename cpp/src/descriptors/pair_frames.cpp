// The frame channels of two people.

#include <algorithm>

#include "descriptors/frame_units.hpp"
#include "skeleton/pair.hpp"
#include "skeleton/pose.hpp"

namespace anyview {

using namespace kernels;

void FrameChannels::write_pair(Curve frame, bool begun, Trail& trail, float* out) const {
  const Body& body = descriptor_.body;
  const float* rows[] = {frame.rows + column_of(0, body), frame.rows + column_of(1, body)};
  const float per_torso = 2 / (torso_length(rows[0], body) + torso_length(rows[1], body) + 1e-30f);
  const Places places[] = {places_in(rows[0]), places_in(rows[1])};
  const auto rise = [](const Places& own) {
    return own[kNeck] - own[kAnkle] - own[kAnkle + kSide];
  };
  const Vector up = (rise(places[0]) + rise(places[1])).unit();

  std::fill_n(out, 2 * kCount, 0.f);
  for (const int person : {0, 1}) {
    const Places &own = places[person], &theirs = places[1 - person];
    const Vector gap = theirs[kHips] - own[kHips], towards = (gap - gap.dot(up) * up).unit();
    const Vector across = towards.cross(up);
    float* next = out + person * kCount;
    // A landmark and its twin give their larger and their smaller value, so sides do not count.
    const auto put = [&](auto value_of) {
      for (int i = 0; i < kShoulder; ++i) *next++ = value_of(i);
      for (int i = kShoulder; i < kShoulder + kSide; ++i) {
        const float left = value_of(i), right = value_of(i + kSide);
        *next++ = std::max(left, right), *next++ = std::min(left, right);
      }
    };
    const auto from_hips = [&](const Places& all, int i) {
      return i == kHips ? Vector{} : per_torso * all[i];
    };
    for (const Vector axis : {towards, up}) {
      put([&](int i) { return from_hips(own, i).dot(axis); });
    }
    put([&](int i) { return std::abs(from_hips(own, i).dot(across)); });
    put([&](int i) { return from_hips(theirs, i).dot(towards); });
    put([&](int i) {
      float nearest = 1e6f;
      for (const int contact : {int(kHips), int(kNeck), int(kHand), kHand + kSide}) {
        const Vector way = per_torso * gap + from_hips(theirs, contact) - from_hips(own, i);
        nearest = std::min(nearest, way.dot(way));
      }
      return std::sqrt(std::sqrt(nearest));
    });
    for (std::size_t scale = 0; scale < Trail::kSeconds.size(); ++scale) {
      const Places ways = trail.follow(person, scale, own, per_torso, *frame.times, begun);
      for (const Vector axis : {towards, up}) put([&](int i) { return ways[i].dot(axis); });
    }
  }
}

}  // namespace anyview
