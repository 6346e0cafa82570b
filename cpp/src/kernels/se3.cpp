#include "kernels/se3.hpp"

#include <cstring>

#include "anyview/limits.hpp"
#include "kernels/motion_lanes.hpp"

namespace anyview::kernels {
namespace {

std::size_t lanes_in(std::size_t left) { return left < kLanes ? left : kLanes; }

/// Items of N numbers each, one item per lane. Spare lanes repeat the first item.
template <int N>
struct Items {
  Lanes at[N];

  static Items load(const float* items, std::size_t count) {
    Items out;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      for (int i = 0; i < N; ++i) out.at[i][lane] = items[(lane < count ? lane : 0) * N + i];
    }
    return out;
  }

  void store(float* items, std::size_t count) const {
    for (std::size_t lane = 0; lane < lanes_in(count); ++lane) {
      for (int i = 0; i < N; ++i) *items++ = at[i][lane];
    }
  }
};

Items<6> components(const Twists& t) {
  return {{t.turn.x, t.turn.y, t.turn.z, t.slide.x, t.slide.y, t.slide.z}};
}

Items<16> matrices_of(const Motions& motion) {
  const Lanes zero = all(0), one = all(1);
  const Vectors x = motion.rotation * Vectors{one, zero, zero};
  const Vectors y = motion.rotation * Vectors{zero, one, zero};
  const Vectors z = motion.rotation * Vectors{zero, zero, one};
  const Vectors& t = motion.shift;
  return {{x.x, y.x, z.x, t.x, x.y, y.y, z.y, t.y, x.z, y.z, z.z, t.z, zero, zero, zero, one}};
}

Motions motions_of(const Items<16>& matrices) {
  const Lanes* m = matrices.at;
  // Row i of 4 q qᵀ is a multiple of q; the one with the largest diagonal is the most accurate.
  const Lanes wx = m[9] - m[6], wy = m[2] - m[8], wz = m[4] - m[1];
  const Lanes xy = m[1] + m[4], xz = m[2] + m[8], yz = m[6] + m[9];
  Lanes rows[4][4] = {{1 + m[0] + m[5] + m[10], wx, wy, wz},
                      {wx, 1 + m[0] - m[5] - m[10], xy, xz},
                      {wy, xy, 1 - m[0] + m[5] - m[10], yz},
                      {wz, xz, yz, 1 - m[0] - m[5] + m[10]}};
  Lanes *q = rows[0], largest = q[0];
  for (int i = 1; i < 4; ++i) {
    for (int j = 0; j < 4; ++j) q[j] = if_less(largest, rows[i][i], rows[i][j], q[j]);
    largest = largest.max(rows[i][i]);
  }
  return {normalised({q[0], {q[1], q[2], q[3]}}), {m[3], m[7], m[11]}};
}

/// One skeleton's bones by coordinate, listed twice over so that "the bones after m" is one run.
class Bones {
 public:
  Bones(const float* row, const int* parents, std::size_t count) {
    for (std::size_t b = 0; b < count; ++b) {
      const Eigen::Map<const Eigen::Vector3f> start(row + 3 * parents[b + 1]), end(row + 3 * b + 3);
      for (int axis = 0; axis < 3; ++axis) {
        table_[kStart + axis][b] = start[axis];
        table_[kDirection + axis][b] = end[axis] - start[axis];
      }
    }
    for (int column = 0; column < kBack; ++column) wrap(column, count);
    for (std::size_t b = 0; b < count; b += kLanes) {
      const Vectors bone = run(kDirection, b), direction = bone * length(bone).inverse();
      const Rotations back = inverse(from_x_to(direction));
      const Lanes results[] = {direction.x, direction.y, direction.z, back.v.x,
                               back.v.y,    back.v.z,    back.w};
      for (int i = 0; i < 7; ++i) Columns<kLanes>{b}(table_[kDirection + i]) = results[i];
    }
    for (int axis = 0; axis < 3; ++axis) wrap(kDirection + axis, count);
  }

  /// The bones from n on, as seen from bone m turned onto +x.
  EIGEN_ALWAYS_INLINE Motions seen_from(std::size_t m, std::size_t n) const {
    const Rotations back = {all(table_[kBack + 3][m]), one(kBack, m)};
    return {from_x_to(back * run(kDirection, n)), back * (run(kStart, n) - one(kStart, m))};
  }

 private:
  static constexpr int kStart = 0, kDirection = 3, kBack = 6;

  void wrap(int column, std::size_t count) {
    if (count == 0) return;
    for (std::size_t b = 0; b < count + kLanes; ++b) table_[column][count + b] = table_[column][b];
  }

  EIGEN_ALWAYS_INLINE Vectors run(int column, std::size_t first) const {
    const Columns<kLanes> at{first};
    return {at(table_[column]), at(table_[column + 1]), at(table_[column + 2])};
  }

  EIGEN_ALWAYS_INLINE Vectors one(int column, std::size_t b) const {
    return {all(table_[column][b]), all(table_[column + 1][b]), all(table_[column + 2][b])};
  }

  float table_[10][2 * (limits::kJoints + 2) + kLanes];
};

}  // namespace

template <>
void se3_exp<kIsa>(const float* twists, std::size_t count, float* matrices) {
  for (std::size_t i = 0; i < count; i += kLanes) {
    const auto [t] = Items<6>::load(twists + 6 * i, count - i);
    matrices_of(exp({{t[0], t[1], t[2]}, {t[3], t[4], t[5]}})).store(matrices + 16 * i, count - i);
  }
}

template <>
void se3_log<kIsa>(const float* matrices, std::size_t count, float* twists) {
  for (std::size_t i = 0; i < count; i += kLanes) {
    const Motions motions = motions_of(Items<16>::load(matrices + 16 * i, count - i));
    components(log(motions)).store(twists + 6 * i, count - i);
  }
}

template <>
void se3_interpolate<kIsa>(const float* a, const float* b, std::size_t count, float share,
                           float* out) {
  for (std::size_t i = 0; i < count; i += kLanes) {
    const Motions from = motions_of(Items<16>::load(a + 16 * i, count - i));
    const Motions to = motions_of(Items<16>::load(b + 16 * i, count - i));
    matrices_of(interpolate(from, to, all(share))).store(out + 16 * i, count - i);
  }
}

template <>
void bone_pair_twists<kIsa>(const float* row, const float* next, float share, const int* parents,
                            std::size_t bones, std::size_t first_component, float* out) {
  const Bones before(row, parents, bones), after(next, parents, share > 0 ? bones : 0);
  const std::size_t others = bones - 1, pairs = bones * others;
  for (std::size_t m = 0; m < bones; ++m) {
    for (std::size_t i = 0; i < others; i += kLanes) {
      Motions motions = before.seen_from(m, m + 1 + i);
      if (share > 0) motions = interpolate(motions, after.seen_from(m, m + 1 + i), all(share));
      const Items<6> twists = components(log(motions));
      const std::size_t pair = m * others + i;
      for (std::size_t c = first_component; c < 6; ++c) {
        float* to = out + (c - first_component) * pairs + pair;
        // Spare lanes land on pairs that are written later, except at the very end.
        if (pair + kLanes <= pairs) {
          Columns<kLanes>{0}(to) = twists.at[c];
        } else {
          std::memcpy(to, twists.at[c].data(), lanes_in(others - i) * sizeof(float));
        }
      }
    }
  }
}

}  // namespace anyview::kernels
