#include "kernels/relational_channels.hpp"

#include "kernels/relational_vectors.hpp"

namespace anyview::kernels {
namespace {

constexpr int kBones = kLandmarks - 1;

/// Movement slower than this, in units per two steps, is not scaled up to full strength.
constexpr float kStillness = 0.09f;

void write_shape(const Paths& paths, Relations relations, Writer& out) {
  Vectors directions[kLandmarks];
  directions[kHips] = place(paths, kHips);
  for (int landmark = 1; landmark < kLandmarks; ++landmark) {
    const Vectors v = bone(paths, landmark);
    out.put(directions[landmark] = v * (v.length() + kTiny).inverse());
  }
  const std::int32_t* ends = relations.angles.ends;
  for (std::size_t i = 0; i < relations.angles.count; ++i, ends += 2) {
    out.put(directions[ends[0]].dot(directions[ends[1]]));
  }
  const float* distances = out.next;
  ends = relations.distances.ends;
  for (std::size_t i = 0; i < relations.distances.count; ++i, ends += 2) {
    out.put((place(paths, ends[0]) - place(paths, ends[1])).length());
  }
  write_changes(distances, relations.distances.count, out.next);
  out.next += relations.distances.count * kSteps;
}

void write_motion(const Paths& paths, const Paths& changes, Writer& out) {
  const Vectors left = leftward(paths);
  const Steps per_length = ((left.x.square() + left.z.square()).sqrt() + kTiny).inverse();
  const Steps cos = left.x * per_length, sin = left.z * per_length;
  Steps squares = Steps::Zero();
  for (int landmark = 1; landmark < kLandmarks; ++landmark) {
    const Vectors v = path(changes, landmark);
    out.put(Vectors{cos * v.x + sin * v.z, v.y, cos * v.z - sin * v.x});
    squares += v.dot(v);
  }
  squares *= 1.f / (3 * kBones);
  const Steps per_clip = (Steps::Constant(squares.mean()).sqrt() + kStillness).inverse();
  const Steps per_step = (squares.sqrt() + kStillness).inverse();
  for (const Steps* gain : {&per_clip, &per_step}) {
    for (int landmark = 1; landmark < kLandmarks; ++landmark)
      out.put(path(changes, landmark) * *gain);
  }
}

void write_travel(const Paths& paths, const Paths& changes, Writer& out) {
  const Vectors travel = path(paths, kHips), velocity = path(changes, kHips);
  const Vectors centred{travel.x - travel.x.mean(), travel.y - travel.y.mean(),
                        travel.z - travel.z.mean()};
  for (int landmark = 0; landmark < kLandmarks; ++landmark) {
    out.put(place(changes, landmark) + velocity);
  }
  for (int landmark = 0; landmark < kLandmarks; ++landmark) {
    out.put(place(paths, landmark).y + centred.y);
  }
  const auto put_level_and_upward = [&](const Vectors& v, float weight) {
    out.put(weight * (v.x.square() + v.z.square()).sqrt());
    out.put(weight * v.y);
  };
  put_level_and_upward(velocity, 1);
  put_level_and_upward(centred, 0.5f);
  put_level_and_upward(travel, 0.3f);
}

}  // namespace

template <>
void write_channels<kIsa>(const Paths& paths, Relations relations, float* out) {
  Paths changes;
  write_changes(paths.values[0][0], 3 * kLandmarks, changes.values[0][0]);
  Writer writer{out};
  write_shape(paths, relations, writer);
  write_motion(paths, changes, writer);
  write_travel(paths, changes, writer);
}

}  // namespace anyview::kernels
