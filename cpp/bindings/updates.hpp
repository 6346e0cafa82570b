#pragma once

#include <tuple>

#include "anyview/stream.hpp"

namespace anyview::bindings {

using Span =
    std::tuple<double, double, std::size_t, float, std::optional<double>, std::optional<float>>;
using Events = std::vector<std::tuple<int, Span, double>>;
using Reply = std::tuple<int, std::size_t, float, Events, std::optional<float>>;

inline Span to_span(const Segment& segment) {
  return {segment.start, segment.end, segment.index, segment.score, segment.turn, segment.extent};
}

inline Reply to_reply(const Update& update) {
  Events events;
  for (const auto& [kind, segment, time] : update.events) {
    events.emplace_back(int(kind), to_span(segment), time);
  }
  return {int(update.status), update.action.index, update.action.score, events, update.progress};
}

}  // namespace anyview::bindings
