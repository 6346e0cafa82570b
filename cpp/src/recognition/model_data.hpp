#pragma once

#include <deque>

#include "anyview/model.hpp"
#include "recognition/head.hpp"

namespace anyview {

/// The heads for one number of people, which share their labels. Each needs less of a clip than the
/// one before it.
struct Heads {
  /// The first head whose parts the clip shows, or else the last.
  const Head& suiting(const Clip& clip) const;

  /// `closest` counts among all the model's labels.
  Result recognize(const Clip& clip, float threshold) const;
  /// Writes a row of `width` margins for each of at most kClipsPerPass clips.
  void write_margins(std::span<const Clip> clips, float* rows, std::size_t width) const;

  std::deque<Head> list;
  /// Where their labels begin among the model's.
  std::size_t first_label = 0;
};

/// A validated model record.
struct ModelData {
  explicit ModelData(Record source);
  ModelData(const ModelData&) = delete;

  /// Throws InputError if there are none.
  const Heads& heads_for(std::size_t people) const;
  const Head& first_head() const { return heads[heads[0].list.empty()].list.front(); }

  const Record record;
  const Layout layout;
  /// For one person, and for two.
  Heads heads[2];
  std::vector<std::string> labels;
};

}  // namespace anyview
