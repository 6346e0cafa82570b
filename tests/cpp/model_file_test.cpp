#include "storage/model_file.hpp"

#include <doctest/doctest.h>

#include <random>

#include "storage/crc32.hpp"
#include "stored.hpp"

using namespace anyview;

TEST_CASE("the checksum is the standard CRC-32") { CHECK(crc32("123456789") == 0xcbf43926); }

TEST_CASE("a file cut anywhere is refused, even with a matching checksum") {
  const std::string whole = encode({{{"a", Record::Floats{1, 2}}, {"b", Record::Texts{"x", ""}}}});
  CHECK(decode(whole).texts("b") == Record::Texts{"x", ""});
  for (std::size_t size = 0; size < whole.size() - 4; ++size) {
    std::string cut = whole.substr(0, size);
    const std::uint32_t checksum = crc32(cut);
    cut.append(reinterpret_cast<const char*>(&checksum), 4);
    CHECK_THROWS_AS(decode(cut), InputError);
  }
}

TEST_CASE("a table with any number changed is refused, or stays within its rows") {
  const Record whole =
      read_model_file(stored::kFolder.parent_path() / "version3/relational.anyview");
  const stored::Recording recording;
  std::mt19937 random(0);
  int refused = 0;
  for (int trial = 0; trial < 60; ++trial) {
    Record changed = whole;
    auto& numbers = std::get<Record::Integers>(changed.entries.at("body.channels.operations"));
    numbers[random() % numbers.size()] = int(random() % (trial % 2 ? 14 : 2000));
    try {
      const float score = Model::from_record(changed).recognize(recording.bow()).score;
      CHECK((score >= 0 && score <= 1));
    } catch (const InputError&) {
      ++refused;
    }
  }
  CHECK((refused > 0 && refused < 60));
}

TEST_CASE("a model without one of its arrays, or with one cut short, is refused") {
  for (const std::string descriptor : stored::kDescriptors) {
    const Record whole = read_model_file(stored::kFolder / (descriptor + ".anyview"));
    for (const auto& entry : whole.entries) {
      const std::string& name = entry.first;
      if (name == "label_type" || name == "pose_source") continue;  // Only Python reads these.
      CAPTURE(name);
      Record changed = whole;
      std::visit([](auto& values) { values.pop_back(); }, changed.entries[name]);
      CHECK_THROWS_AS(Model::from_bytes(encode(changed)), InputError);
      changed.entries.erase(name);
      CHECK_THROWS_AS(Model::from_bytes(encode(changed)), InputError);
    }
  }
}
