#include "earlier/versions.hpp"

#include <algorithm>

#include "descriptors/descriptor.hpp"

namespace anyview {
namespace {

using Integers = Record::Integers;

/// The head for whole bodies, from the entries under `prefix`.
Record whole_head(const Record& file, const std::string& prefix, int people, const Body& body) {
  Record head{{}, file.version, &file, {prefix}};
  auto& entries = head.entries;
  for (const auto& [name, entry] : file.entries) {
    if (name.starts_with("layout")) entries[name] = entry;
  }
  if (!head.has("dimensions")) entries["dimensions"] = Integers{3};
  if (!head.has("hidden_joints")) entries["hidden_joints"] = Integers();
  entries["grounds"] = Integers{head.flag("travels")};
  // The skeletons that they knew from video had their hips at the origin.
  entries["drops_rise"] = Integers{people == 1};
  entries["people"] = Integers{people};
  entries["parts"] = Integers(body.size());
  entries["ranks_by_svm"] = Integers{head.has("weights") || head.has("bias")};
  if (file.version == 1) head.floats("centroids");
  if (people == 2) {
    entries["descriptor"] = Record::Texts{"relational"};
    entries["sided_pairs"] = entries["paced_pairs"] = Integers{0};
    entries["pace_limits"] = Record::Floats();
  }
  const bool is_relational = head.text("descriptor") == "relational",
             has_phases = head.has("phases");
  if (is_relational || has_phases) head.integers("landmarks", 30, 0, int(body.size()) - 1);
  if (is_relational) entries.merge(earlier_clip_table(head, people).entries);
  if (has_phases) entries.merge(earlier_frame_table(people).entries);
  return head;
}

}  // namespace

std::vector<Record> heads_of_earlier_version(const Record& file) {
  const Body body(read_layout(file));
  std::vector<Record> heads;
  for (const int people : {1, 2}) {
    const std::string prefix = people == 2 ? "pair." : "";
    if (people == 2 ? !file.has("pair.descriptor")
                    : !file.has("descriptor") && file.has("pair.descriptor")) {
      continue;
    }
    Record& whole = heads.emplace_back(whole_head(file, prefix, people, body));
    if (!whole.has("upper.verifiers")) continue;

    Record upper = whole;
    upper.prefixes = {prefix + "upper.", prefix};
    Integers hidden = whole.integers("hidden_joints", Record::kAnyCount, 0, int(body.size()) - 1);
    for (const int joint : body.below_hips()) {
      std::get<Integers>(whole.entries["parts"])[joint] = 1;
      if (!std::ranges::count(hidden, joint)) hidden.push_back(joint);
    }
    upper.entries["hidden_joints"] = hidden;
    upper.entries["ranks_by_svm"] = Integers{0};
    heads.push_back(upper);
  }
  return heads;
}

}  // namespace anyview
