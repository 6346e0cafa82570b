#include "kernels/pair_channels.hpp"

#include "kernels/relational_vectors.hpp"

namespace anyview::kernels {
namespace {

constexpr std::size_t kDistances = std::size(kContacts) * std::size(kContacts);
constexpr std::size_t kPlaces = 2 * 3 * kLandmarks;

Vectors direction(const Vectors& v) { return v * (v.length() + kTiny).inverse(); }

Vectors mean(const Vectors& v) {
  return {Steps::Constant(v.x.mean()), Steps::Constant(v.y.mean()), Steps::Constant(v.z.mean())};
}

Vectors rise(const Paths& paths) {
  return path(paths, kNeck) - (path(paths, kAnkle) + path(paths, kAnkle + kSide));
}

}  // namespace

template <>
void write_between<kIsa>(const Paths& self, const Paths& other, float* out) {
  const Vectors gap = path(other, kHips) - path(self, kHips);
  Writer writer{out};
  for (const int own : kContacts) {
    const Vectors from = place(self, own) - gap;
    // The root makes a hand's breadth count for more in a touch than across the room.
    for (const int theirs : kContacts) writer.put((place(other, theirs) - from).length().sqrt());
  }

  // The axes are the people's own: towards the other, up, and across.
  const Vectors up = direction(mean(rise(self) + rise(other)));
  const Vectors towards = direction(gap - up * gap.dot(up));
  const Vectors across{towards.y * up.z - towards.z * up.y, towards.z * up.x - towards.x * up.z,
                       towards.x * up.y - towards.y * up.x};
  for (const Paths* person : {&self, &other}) {
    const Vectors hips = path(*person, kHips), travel = hips - mean(hips);
    for (int landmark = 0; landmark < kLandmarks; ++landmark) {
      const Vectors v = landmark == kHips ? travel : path(*person, landmark);
      writer.put(Vectors{v.dot(towards), v.dot(up), v.dot(across)});
    }
  }
  write_changes(out, kDistances + kPlaces, writer.next);
}

}  // namespace anyview::kernels
