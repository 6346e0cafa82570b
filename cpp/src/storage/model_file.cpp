#include "storage/model_file.hpp"

#include <bit>
#include <cstring>
#include <fstream>

#include "anyview/limits.hpp"
#include "storage/crc32.hpp"
#include "support/require.hpp"

namespace anyview {
namespace {

static_assert(std::endian::native == std::endian::little, "model files are little-endian");

constexpr std::string_view kMagic{"ANYVIEW\0", 8};
constexpr std::size_t kMaxEntries = 1024;
constexpr const char* kTooLarge = "a model may take at most 2 GiB";
constexpr const char* kMalformed = "the model file is malformed";

void put(std::string& out, std::size_t number) {
  const auto word = std::uint32_t(number);
  out.append(reinterpret_cast<const char*>(&word), sizeof word);
}

void put(std::string& out, const std::string& text) {
  put(out, text.size());
  out += text;
}

void put(std::string& out, const Record::Texts& texts) {
  put(out, texts.size());
  for (const std::string& text : texts) put(out, text);
}

template <class Number>
void put(std::string& out, const std::vector<Number>& numbers) {
  put(out, numbers.size());
  out.append(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number));
}

/// Every count is checked against the bytes that are left before anything is allocated for it.
struct Reader {
  std::string_view rest;

  std::string_view bytes(std::uint64_t count) {
    require(count <= rest.size(), kMalformed);
    const std::string_view taken = rest.substr(0, count);
    rest.remove_prefix(count);
    return taken;
  }

  std::uint32_t word() {
    std::uint32_t value;
    std::memcpy(&value, bytes(sizeof value).data(), sizeof value);
    return value;
  }

  std::string text() { return std::string(bytes(word())); }

  template <class Number>
  std::vector<Number> numbers() {
    const std::string_view raw = bytes(std::uint64_t{word()} * sizeof(Number));
    std::vector<Number> values(raw.size() / sizeof(Number));
    if (!raw.empty()) std::memcpy(values.data(), raw.data(), raw.size());
    return values;
  }

  Record::Entry entry() {
    const std::uint32_t type = word();
    if (type == 0) return numbers<float>();
    if (type == 1) return numbers<std::int32_t>();
    const std::uint32_t count = word();
    require(type == 2 && count <= limits::kClasses && count <= rest.size() / 4, kMalformed);
    Record::Texts texts(count);
    for (std::string& each : texts) each = text();
    return texts;
  }
};

void require_magic(std::string_view bytes) {
  require(bytes.starts_with(kMagic), "this is not an anyview model file");
}

}  // namespace

std::string encode(const Record& record) {
  std::string out(kMagic);
  put(out, record.version);
  put(out, record.entries.size());
  for (const auto& [name, entry] : record.entries) {
    put(out, name);
    put(out, entry.index());
    std::visit([&](const auto& values) { put(out, values); }, entry);
  }
  put(out, crc32(out));
  require(out.size() <= limits::kModelBytes, kTooLarge);
  return out;
}

Record decode(std::string_view bytes) {
  require_magic(bytes);
  require(bytes.size() <= limits::kModelBytes, kTooLarge);
  const std::string_view content = bytes.substr(0, bytes.size() - 4);
  require(Reader{bytes.substr(content.size())}.word() == crc32(content),
          "the model file is damaged or cut short: its checksum does not match");

  Reader reader{content};
  reader.bytes(kMagic.size());
  const std::uint32_t version = reader.word();
  if (version < 1 || version > Record::kNewestVersion) {
    throw InputError("the model file has format version " + std::to_string(version) +
                     ", which this release does not know; upgrade anyview");
  }
  const std::uint32_t count = reader.word();
  require(count <= kMaxEntries, kMalformed);
  Record record{{}, version};
  for (std::uint32_t i = 0; i < count; ++i) {
    std::string name = reader.text();
    require(record.entries.emplace(std::move(name), reader.entry()).second, kMalformed);
  }
  require(reader.rest.empty(), kMalformed);
  return record;
}

Record read_model_file(const std::filesystem::path& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) throw InputError("cannot read the model file: " + error.message());
  std::ifstream file(path, std::ios::binary);
  require(file.is_open(), "cannot open the model file");

  // The start is checked first, so that a video given by mistake is not read whole.
  std::string bytes(kMagic.size(), '?');
  file.read(bytes.data(), std::streamsize(bytes.size()));
  require_magic(bytes);
  require(size <= limits::kModelBytes, kTooLarge);
  bytes.resize(size);
  file.seekg(0).read(bytes.data(), std::streamsize(size));
  return decode(bytes);
}

}  // namespace anyview
