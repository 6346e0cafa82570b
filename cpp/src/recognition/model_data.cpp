#include "recognition/model_data.hpp"

#include <algorithm>

#include "earlier/versions.hpp"
#include "support/require.hpp"

namespace anyview {
namespace {

/// As a share of the shortest usual action.
constexpr double kTooShort = 0.15;
constexpr std::size_t kMaxHeads = 16;

/// The head "body.upper" has the entries under "body.upper.", then under "body.", then the layout.
std::vector<Record> heads_in(const Record& file) {
  if (file.version < Record::kNewestVersion) return heads_of_earlier_version(file);
  std::vector<Record> heads;
  for (const std::string& name : file.texts("heads")) {
    heads.push_back(
        {{}, file.version, &file, {name + ".", name.substr(0, name.find('.')) + ".", ""}});
  }
  require(!heads.empty() && heads.size() <= kMaxHeads, "a model needs from 1 to 16 heads");
  return heads;
}

}  // namespace

ModelData::ModelData(Record source) : record(std::move(source)), layout(read_layout(record)) {
  for (Record& own : heads_in(record)) {
    std::deque<Head>& list = heads[own.integer("people", 1, 2) - 1].list;
    const Head& head = list.emplace_back(std::move(own));
    require(head.labels == list[0].labels && head.phases.can_take_over_from(list[0].phases) &&
                head.descriptor->body.layout_joints == layout.names.size(),
            "the heads must agree in their labels, their phases and their joints");
  }
  for (Heads& each : heads) {
    each.first_label = labels.size();
    if (each.list.empty()) continue;
    labels.insert(labels.end(), each.list[0].labels.begin(), each.list[0].labels.end());
  }
}

const Heads& ModelData::heads_for(std::size_t people) const {
  require(!heads[people - 1].list.empty(),
          people == 1 ? "the model knows only actions between two people, and this is one person"
                      : "the model knows no action between two people");
  return heads[people - 1];
}

const Head& Heads::suiting(const Clip& clip) const {
  return *std::find_if(list.begin(), list.end() - 1,
                       [&](const Head& it) { return it.suits(clip); });
}

Result Heads::recognize(const Clip& given, float threshold) const {
  Scratch scratch;
  const Clip clip = list[0].descriptor->take(given, scratch);
  const Head& head = suiting(clip);
  const Movement movement = head.descriptor->clean(clip, scratch);
  const auto [best, score] = head.judge(movement, scratch);
  const Status status = movement.curve.duration() < kTooShort * head.durations[0]
                            ? Status::too_short
                        : score < threshold ? Status::unknown
                                            : Status::known;
  return {status, status == Status::known ? head.labels[best] : std::string_view(),
          first_label + best, score};
}

void Heads::write_margins(std::span<const Clip> clips, float* rows, std::size_t width) const {
  Scratch scratch;
  const std::size_t count = clips.size(), classes = list[0].labels.size();
  Clip taken[kernels::kClipsPerPass];
  const Head* chosen[kernels::kClipsPerPass];
  for (std::size_t i = 0; i < count; ++i) {
    chosen[i] = &suiting(taken[i] = list[0].descriptor->take(clips[i], scratch));
  }
  // Neighbours with the same head share a pass over its weights.
  float* margins = scratch.take<float>(count * classes);
  for (std::size_t first = 0, end = 1; first < count; first = end++) {
    while (end < count && chosen[end] == chosen[first]) ++end;
    chosen[first]->write_margins({taken + first, taken + end}, margins + first * classes, scratch);
  }
  std::fill_n(rows, count * width, Model::kRuledOut);
  for (std::size_t i = 0; i < count; ++i) {
    std::copy_n(margins + i * classes, classes, rows + i * width + first_label);
  }
}

}  // namespace anyview
