#include "anyview/stream.hpp"
#include "repetition/timekeeper.hpp"
#include "skeleton/pair.hpp"
#include "streams/joined.hpp"

namespace anyview {

PairStream::PairStream(const Model& model, Up up)
    : stream_(model, up, 2),
      joints_(model.layout().names.size()),
      room_(kRoomToJoin * 3 * joints_) {}

Update PairStream::push(Skeleton first, Skeleton second, double seconds) {
  if (first.joints.empty() || second.joints.empty()) return stream_.push({}, seconds);
  const double any_time[] = {0};
  const Clip both = join(
      {{first.joints, any_time, first.confidence}, {second.joints, any_time, second.confidence}},
      joints_, room_.data());
  return stream_.push(both.joints, seconds, both.confidence);
}

void expect_seconds(PairStream& stream) { expect_seconds(stream.stream_); }

std::vector<Segment> segment(const Model& model, const Scene& recording) {
  std::vector<float> room(kRoomToJoin * recording.first.joints.size());
  return segment_joined(model, join(recording, model.layout().names.size(), room.data()), 2);
}

}  // namespace anyview
