#include <algorithm>
#include <numeric>

#include "descriptors/table_writer.hpp"
#include "earlier/versions.hpp"
#include "support/require.hpp"

namespace anyview {
namespace {

using Terms = std::vector<Term>;

// Three central landmarks, then the left side, then the right.
enum Landmark { kHips, kNeck, kHead, kShoulder, kElbow, kHand, kHip, kKnee, kAnkle };
constexpr int kSide = 6, kCount = 15, kNow = kernels::kSteps - 1;
constexpr int kParents[kCount] = {0, 0, 1, 1, 3, 4, 0, 6, 7, 1, 9, 10, 0, 12, 13};
constexpr float kTiny = 1e-3f, kLeast = 1e-30f, kTrail[] = {0.12f, 0.45f};

int twin(int i, bool mirrored = true) {
  return !mirrored || i < kShoulder ? i : i < kShoulder + kSide ? i + kSide : i - kSide;
}

Term at(const Term& term, int step) {
  Term::Steps weights = {};
  weights[step] = 1;
  return term.total(weights);
}

Terms each(auto term_of, int first = 0) {
  Terms terms;
  for (int i = first; i < kCount; ++i) terms.push_back(term_of(i));
  return terms;
}

Term sum(const Terms& terms) { return std::accumulate(terms.begin() + 1, terms.end(), terms[0]); }
void append(Terms& all, const Terms& more) { all.insert(all.end(), more.begin(), more.end()); }

struct Person {
  Person(const Terms& given, int person)
      : hips(given[person * kCount]),
        places(each([&](int i) { return given[person * kCount + i] - hips; })) {}

  Term bone(int i) const { return places[i] - places[kParents[i]]; }
  Term left() const {
    return (places[kShoulder] - places[kShoulder + kSide]) + (places[kHip] - places[kHip + kSide]);
  }
  Term rise() const { return places[kNeck] - places[kAnkle] - places[kAnkle + kSide]; }
  Term scale() const {
    const Term bones = sum(each([&](int i) { return bone(i).length(); }, 1)).mean();
    return bones * 8 / (bones * bones + kLeast);
  }
  /// The ways from the running means of a trail.
  Terms ways(int trail, const Term& per_torso) const {
    const Terms all = each([&](int i) {
      const Term place = i == kHips ? hips : places[i];
      return (place - at(place, trail)) * per_torso;
    });
    const Term size = sum(each([&](int i) { return all[i].dot(all[i]); })).root();
    return each([&](int i) { return all[i] / ((size + 1.5f * kTrail[trail]) * 0.4f); });
  }

  Term hips;
  Terms places;
};

Term axes_of(const Term& left, const Term& up, bool mirrored) {
  const Term y = up.direction(kLeast), x = left.beside(y).direction(kLeast);
  return Term::stacked({x * (mirrored ? -1 : 1), y, x.cross(y)});
}

Terms own_channels(const Person& person, const Record& head, bool mirrored) {
  Term::Steps ramp;
  for (int step = 0; step <= kNow; ++step) ramp[step] = 1.5f - float(step) / kNow;
  const Term scale = person.scale(), zero = scale.constant(0), one = scale.constant(1);
  const Term axes =
      axes_of((person.left() * scale).total(ramp), (person.rise() * scale).mean(), mirrored);
  const auto place = [&](int i) { return person.places[twin(i, mirrored)] * scale; };
  const auto bone = [&](int i) {
    return (person.bone(twin(i, mirrored)) * scale).direction(kTiny);
  };
  const auto of_pairs = [&](const char* name, auto term_of) {
    const auto& ends = head.integers(name, Record::kAnyCount, 0, kCount - 1);
    require(!ends.empty() && ends.size() % 2 == 0 && ends.size() <= kCount * kCount,
            "'angles' and 'distances' must each hold some pairs of landmarks");
    Terms terms;
    for (std::size_t i = 0; i < ends.size(); i += 2) terms.push_back(term_of(ends[i], ends[i + 1]));
    return terms;
  };
  Terms all = each([&](int i) { return bone(i).dot(axes); }, 1);
  append(all, of_pairs("angles", [&](int a, int b) { return bone(a).dot(bone(b)); }));
  append(all, of_pairs("distances", [&](int a, int b) { return place(a).distance(place(b)); }));
  append(all,
         of_pairs("distances", [&](int a, int b) { return place(a).distance(place(b)).change(); }));

  const auto velocity = [&](int i) { return place(i).dot(axes).change(); };
  const auto level = [](const Term& v) { return (v[0] * v[0] + v[2] * v[2]).root(); };
  const Term left = (person.left() * scale * (mirrored ? -1 : 1)).dot(axes);
  const Term turn = left / (level(left) + kTiny);
  const Term facing =
      Term::stacked({turn[0], zero, turn[2], zero, one, zero, turn[2] * -1, zero, turn[0]});
  const Term squares =
      sum(each([&](int i) { return velocity(i).dot(velocity(i)); }, 1)) * (1.f / 42);
  append(all, each([&](int i) { return velocity(i).dot(facing); }, 1));
  for (const Term& speed : {squares.mean().root(), squares.root()}) {
    append(all, each([&](int i) { return velocity(i) * (one / (speed + 0.09f)); }, 1));
  }

  const Term far = Term::stacked({one, one, one}) * 100;
  const Term travel =
      ((person.hips - at(person.hips, 0)) * scale).dot(axes).higher(far * -1).lower(far);
  const Term centred = travel - travel.mean();
  append(all, each([&](int i) { return velocity(i) + travel.change(); }));
  append(all, each([&](int i) { return place(i).dot(axes)[1] + centred[1]; }));
  for (const Term& v : {travel.change(), centred * 0.5f, travel * 0.3f})
    append(all, {level(v), v[1]});
  return all;
}

Terms channels_between(const Person& self, const Person& other, bool mirrored) {
  constexpr int kContacts[] = {kHips, kNeck,  kHead,          kElbow,       kElbow + kSide,
                               kHand, kAnkle, kAnkle + kSide, kHand + kSide};
  const Term scale = (self.scale() + other.scale()) * 0.5f, gap = (other.hips - self.hips) * scale;
  const auto place = [&](const Person& of, int i) { return of.places[twin(i, mirrored)] * scale; };
  Terms all;
  for (const int own : kContacts) {
    for (const int theirs : kContacts) {
      all.push_back(place(other, theirs).distance(place(self, own) - gap).root());
    }
  }
  const Term up = ((self.rise() + other.rise()) * scale).mean().direction(kTiny);
  const Term towards = gap.beside(up).direction(kTiny);
  const Term axes = Term::stacked({towards, up, towards.cross(up) * (mirrored ? -1 : 1)});
  for (const Person* it : {&self, &other}) {
    all.push_back(((it->hips - it->hips.mean()) * scale).dot(axes));
    append(all, each([&](int i) { return place(*it, i).dot(axes); }, 1));
  }
  for (const Term& term : Terms(all)) all.push_back(term.change());
  return all;
}

Terms frame_channels(const Person& person, bool mirrored) {
  const Term torso = person.places[kNeck], axes = axes_of(person.left(), torso, mirrored);
  const Term per_torso = torso.constant(1) / (torso.length() + kLeast);
  Terms all =
      each([&](int i) { return person.bone(twin(i, mirrored)).direction(kLeast).dot(axes); });
  for (const int trail : {0, 1}) {
    const Terms ways = person.ways(trail, per_torso);
    append(all, each([&](int i) { return ways[twin(i, mirrored)].dot(axes); }));
  }
  return all;
}

Terms frame_channels(const Person& self, const Person& other) {
  const Term torsos = self.places[kNeck].length() + other.places[kNeck].length();
  const Term per_torso = torsos.constant(2) / (torsos + kLeast), gap = other.hips - self.hips;
  const Term up = (self.rise() + other.rise()).direction(kLeast);
  const Term towards = gap.beside(up).direction(kLeast);
  Terms all;
  const auto put = [&](auto term_of) {
    const Terms terms = each(term_of);
    all.insert(all.end(), terms.begin(), terms.begin() + kShoulder);
    for (int i = kShoulder; i < kShoulder + kSide; ++i) {
      append(all, {terms[i].higher(terms[twin(i)]), terms[i].lower(terms[twin(i)])});
    }
  };
  const auto own = [&](int i) { return self.places[i] * per_torso; };
  for (const Term& axis : {towards, up}) put([&](int i) { return own(i).dot(axis); });
  put([&](int i) {
    const Term across = own(i).dot(towards.cross(up));
    return across.higher(across * -1);
  });
  put([&](int i) { return (other.places[i] * per_torso).dot(towards); });
  put([&](int i) {
    Term nearest = gap.constant(1e3f);
    for (const int contact : {int(kHips), int(kNeck), int(kHand), kHand + kSide}) {
      nearest = nearest.lower(((gap + other.places[contact]) * per_torso).distance(own(i)));
    }
    return nearest.root();
  });
  for (const int trail : {0, 1}) {
    const Terms ways = self.ways(trail, per_torso);
    for (const Term& axis : {towards, up}) put([&](int i) { return ways[i].dot(axis); });
  }
  return all;
}

}  // namespace

Record earlier_clip_table(const Record& head, std::size_t people) {
  const Terms given = Term::given(people * kCount);
  std::vector<Terms> images;
  for (const bool mirrored : {false, true}) {
    for (int person = 0; person < int(people); ++person) {
      Terms& all = images.emplace_back(own_channels({given, person}, head, mirrored));
      if (people == 2)
        append(all, channels_between({given, person}, {given, 1 - person}, mirrored));
    }
  }
  Record table = Term::table("channels", images);
  table.entries["channels.scale"] = Record::Integers{Person(given, 0).scale().first()};
  return table;
}

Record earlier_frame_table(std::size_t people) {
  const Terms given = Term::given(people * kCount);
  std::vector<Terms> images;
  for (const int image : {0, 1}) {
    images.push_back(people == 1 ? frame_channels({given, 0}, image == 1)
                                 : frame_channels({given, image}, Person(given, 1 - image)));
    images.back().insert(images.back().end(), 3, given[0].origin());
  }
  Record table = Term::table("frame", images);
  Record::Floats seconds(kernels::kSteps);
  std::ranges::copy(kTrail, seconds.begin());
  table.entries["frame.seconds"] = seconds;
  return table;
}

}  // namespace anyview
