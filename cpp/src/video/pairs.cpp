#include "video/pairs.hpp"

#include <algorithm>
#include <utility>

#include "recognition/model_data.hpp"
#include "repetition/timekeeper.hpp"
#include "skeleton/pair.hpp"

namespace anyview {

Pairs::Pairs(const Model& model, const Layout& layout, Lens lens)
    : model_(model),
      build_(layout),
      body_(layout),
      to_model_(layout, model.layout()),
      lens_(lens),
      reach_(model.data().heads_for(2).list[0].record.floats("reach", 1)[0]) {}

void Pairs::push(std::span<const Person> people, const Frame& frame,
                 std::vector<PersonUpdate>& updates) {
  std::erase_if(meetings_, [](const auto& each) { return each.second.is_over; });
  std::erase_if(placers_, [&](const auto& each) {
    return !std::ranges::count(people, each.first, &Person::identity);
  });
  std::map<std::size_t, Person> placed;
  for (const Person& seen : people) {
    Person& person = placed[seen.identity] = seen;
    const Seen joints{points<Vector>(person.joints), points<Point>(person.pixels),
                      person.confidence};
    Placer& placer = placers_.try_emplace(seen.identity, build_).first->second;
    placer.place(joints, frame.seconds, frame.image.width, frame.image.height, lens_);
  }

  for (auto a = placed.begin(); a != placed.end(); ++a) {
    for (auto b = std::next(a); b != placed.end(); ++b) {
      const Person &first = a->second, &second = b->second;
      if (!(torsos_apart(first.joints.data(), body_, second.joints.data(), body_) <= reach_))
        continue;
      const std::pair pair(a->first, b->first);
      if (!meetings_.contains(pair)) {
        expect_seconds(
            meetings_.emplace(pair, Meeting{PairStream(model_, Up::y), 0}).first->second.stream);
      }
      Meeting& meeting = meetings_.at(pair);
      meeting.last_near = frame.seconds;
      const Blended one = to_model_(first.joints, first.confidence);
      const Blended other = to_model_(second.joints, second.confidence);
      const Update update = meeting.stream.push({one.joints, one.confidence},
                                                {other.joints, other.confidence}, frame.seconds);
      updates.push_back({.person = pair.first, .update = update, .partner = pair.second});
    }
  }
  for (auto& [pair, meeting] : meetings_) {
    if (meeting.last_near == frame.seconds) continue;
    meeting.is_over = frame.seconds - meeting.last_near > kForgottenAfter;
    const Update update =
        meeting.is_over ? meeting.stream.finish() : meeting.stream.push({}, {}, frame.seconds);
    updates.push_back({.person = pair.first, .update = update, .partner = pair.second});
  }
}

void Pairs::finish(std::vector<PersonUpdate>& updates) {
  placers_.clear();
  for (auto& [pair, meeting] : meetings_) {
    if (std::exchange(meeting.is_over, true)) continue;
    updates.push_back(
        {.person = pair.first, .update = meeting.stream.finish(), .partner = pair.second});
  }
}

}  // namespace anyview
