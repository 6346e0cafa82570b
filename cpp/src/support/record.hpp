#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <variant>
#include <vector>

namespace anyview {

/// Named flat arrays: all that a descriptor or a model consists of, and what the model file holds.
/// The getters throw InputError unless the entry exists and is as asked.
struct Record {
  using Floats = std::vector<float>;
  using Integers = std::vector<std::int32_t>;
  using Texts = std::vector<std::string>;
  using Entry = std::variant<Floats, Integers, Texts>;

  static constexpr std::size_t kAnyCount = SIZE_MAX;

  /// Null if there is none.
  const Entry* find(const std::string& name) const;
  bool has(const std::string& name) const { return find(name); }

  /// Each at most `bound` in size.
  const Floats& floats(const std::string& name, std::size_t count = kAnyCount,
                       float bound = 1e12f) const;
  /// Each from `low` to `high`, inclusive.
  const Integers& integers(const std::string& name, std::size_t count, int low, int high) const;
  const Texts& texts(const std::string& name, std::size_t count = kAnyCount) const;

  float number(const std::string& name, float low, float high) const;
  int integer(const std::string& name, int low, int high) const;
  /// False if it is absent.
  bool flag(const std::string& name) const { return has(name) && integer(name, 0, 1); }
  const std::string& text(const std::string& name) const;

  static constexpr std::uint32_t kNewestVersion = 3;

  std::map<std::string, Entry> entries;
  /// That of the model file that it was read from, which it is written as again.
  std::uint32_t version = kNewestVersion;
  /// A name that `entries` lacks is sought in `whole`, behind each of the prefixes in turn.
  const Record* whole = nullptr;
  Texts prefixes = {};
};

}  // namespace anyview
