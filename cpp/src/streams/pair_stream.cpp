#include "anyview/stream.hpp"
#include "recognition/pair_data.hpp"
#include "skeleton/pair.hpp"

namespace anyview {
namespace {

/// No fewer than a Stream has room for.
constexpr std::size_t kEventsPerLabel = 48;

}  // namespace

PairStream::PairStream(const Model& model, Up up)
    : stream_(model.pair_model(), up),
      joints_(model.layout().names.size()),
      first_label_(model.pair_data().first_label),
      room_(kRoomToJoin * 3 * joints_) {
  events_.reserve(kEventsPerLabel * model.labels().size());
}

Update PairStream::push(Skeleton first, Skeleton second, double seconds) {
  if (first.joints.empty() || second.joints.empty()) return relabelled(stream_.push({}, seconds));
  const double any_time[] = {0};
  const Clip both = join(
      {{first.joints, any_time, first.confidence}, {second.joints, any_time, second.confidence}},
      joints_, room_.data());
  return relabelled(stream_.push(both.joints, seconds, both.confidence));
}

Update PairStream::finish() { return relabelled(stream_.finish()); }

Update PairStream::relabelled(Update update) {
  events_.assign(update.events.begin(), update.events.end());
  for (Event& event : events_) event.segment.index += first_label_;
  update.action.index += first_label_;
  update.events = events_;
  return update;
}

std::vector<Segment> segment(const Model& model, const Scene& recording) {
  const std::size_t joints = model.layout().names.size();
  std::vector<float> room(kRoomToJoin * recording.first.joints.size());
  std::vector<Segment> found = segment(model.pair_model(), join(recording, joints, room.data()));
  for (Segment& each : found) each.index += model.pair_data().first_label;
  return found;
}

}  // namespace anyview
