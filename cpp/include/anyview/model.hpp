#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "anyview/clip.hpp"
#include "anyview/layout.hpp"

namespace anyview {

enum class Status {
  known,      ///< One of the trained labels.
  unknown,    ///< A movement that is none of them.
  too_short,  ///< Not enough frames to tell.
  nobody,     ///< No skeleton. Only streams answer this; an empty clip throws NoPersonError.
};

struct Result {
  Status status;
  /// Empty unless the status is `known`. It points into the model.
  std::string_view label;
  /// The best trained label's position in Model::labels(), whatever the status.
  std::size_t closest;
  /// From 0 to 1: how likely it is that `closest` is right.
  float score;
};

struct ModelData;
struct Record;

/// A trained model. Copies are cheap, and any number of threads may use one at once.
class Model {
 public:
  static Model load(const std::filesystem::path& path);
  static Model from_bytes(std::string_view bytes);
  static Model from_record(Record record);

  /// Whether it has actions of so many people: one or two.
  bool knows(std::size_t people) const;

  /// Those of one person, then those of two. "background" may be among both.
  const std::vector<std::string>& labels() const;
  const Layout& layout() const;
  /// 2 if it was trained on keypoints without depth, else 3.
  std::size_t dimensions() const;

  /// Results that score below this are `unknown`.
  float threshold() const { return threshold_; }
  Model with_threshold(float threshold) const;

  Result recognize(const Clip& clip) const;
  /// An action between the two if there is one, or else the best that either does alone.
  Result recognize(const Scene& scene) const;

  /// The same, and writes the score of each of labels(). None is above that of `closest`.
  Result recognize(const Clip& clip, std::span<float> scores) const;
  Result recognize(const Scene& scene, std::span<float> scores) const;

  /// The margin of a label that is for another number of people.
  static constexpr float kRuledOut = -1e9f;

  /// Writes clips x labels raw margins of the linear machines; the largest is the best label.
  void margins(std::span<const Clip> clips, std::span<float> out, std::size_t threads = 1) const;
  void margins(std::span<const Scene> scenes, std::span<float> out, std::size_t threads = 1) const;

  /// The contents of a model file.
  std::string to_bytes() const;

  // For the library's own use.
  void require_usable(std::size_t people) const;
  const ModelData& data() const { return *data_; }

 private:
  Model() = default;

  std::shared_ptr<const ModelData> data_;
  float threshold_ = 0;
};

}  // namespace anyview
