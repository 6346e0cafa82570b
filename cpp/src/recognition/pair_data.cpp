#include "recognition/pair_data.hpp"

#include "recognition/model_data.hpp"
#include "support/require.hpp"

namespace anyview {
namespace {

constexpr std::string_view kPrefix = "pair.";

Record part_of(const Record& whole) {
  Record part;
  for (const auto& [name, entry] : whole.entries) {
    if (name.starts_with(kPrefix)) part.entries[name.substr(kPrefix.size())] = entry;
  }
  part.entries["threshold"] = whole.floats("threshold");
  return part;
}

}  // namespace

PairData::PairData(const Record& whole, const ModelData* single)
    : record(single ? Record() : whole),
      model(std::make_shared<ModelData>(part_of(whole))),
      layout(read_layout(whole)),
      labels(single ? single->labels : Record::Texts()),
      first_label(labels.size()) {
  require(model.data().descriptor->people() == 2 && (!single || single->descriptor->people() == 1),
          "the descriptor of two people belongs under 'pair.', and no other");
  require(model.layout().names.size() == 2 * Body(layout).layout_joints,
          "'pair.layout.names' must hold the joints of two people");
  labels.insert(labels.end(), model.labels().begin(), model.labels().end());
}

}  // namespace anyview
