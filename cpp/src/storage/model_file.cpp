#include "storage/model_file.hpp"

#include <bit>
#include <cstring>
#include <fstream>

#include "anyview/error.hpp"
#include "storage/crc32.hpp"

namespace anyview {
namespace {

static_assert(std::endian::native == std::endian::little, "model files are little-endian");

constexpr std::size_t kMaxEntries = 1024;

[[noreturn]] void refuse(std::string before, const FileKind& kind, std::string_view after = {}) {
  throw InputError(before.append(kind.name).append(after));
}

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
  const FileKind& kind;

  void expect(bool holds) const {
    if (!holds) refuse("the ", kind, " is malformed");
  }

  std::string_view bytes(std::uint64_t count) {
    expect(count <= rest.size());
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
    expect(type == 2 && count <= limits::kClasses && count <= rest.size() / 4);
    Record::Texts texts(count);
    for (std::string& each : texts) each = text();
    return texts;
  }
};

void require_kind(std::string_view start, std::uintmax_t size, const FileKind& kind) {
  if (!start.starts_with(kind.magic)) {
    for (const FileKind& other : {kModelFile, kWeightsFile}) {
      if (!start.starts_with(other.magic)) continue;
      refuse("this is an anyview " + std::string(other.name) + ", not a ", kind);
    }
    refuse("this is not an anyview ", kind);
  }
  if (size > kind.max_bytes) throw InputError(std::string(kind.too_large));
}

}  // namespace

std::string encode(const Record& record, const FileKind& kind) {
  std::string out(kind.magic);
  put(out, record.version);
  put(out, record.entries.size());
  for (const auto& [name, entry] : record.entries) {
    put(out, name);
    put(out, entry.index());
    std::visit([&](const auto& values) { put(out, values); }, entry);
  }
  put(out, crc32(out));
  require_kind(out, out.size(), kind);
  return out;
}

Record decode(std::string_view bytes, const FileKind& kind) {
  require_kind(bytes, bytes.size(), kind);
  const std::string_view content = bytes.substr(0, bytes.size() - 4);
  if (Reader{bytes.substr(content.size()), kind}.word() != crc32(content)) {
    refuse("the ", kind, " is damaged or cut short: its checksum does not match");
  }

  Reader reader{content, kind};
  reader.bytes(kind.magic.size());
  const std::uint32_t version = reader.word();
  if (version < 1 || version > kind.newest_version) {
    refuse("the ", kind,
           " has format version " + std::to_string(version) +
               ", which this release does not know; upgrade anyview");
  }
  const std::uint32_t count = reader.word();
  reader.expect(count <= kMaxEntries);
  Record record{{}, version};
  for (std::uint32_t i = 0; i < count; ++i) {
    std::string name = reader.text();
    reader.expect(record.entries.emplace(std::move(name), reader.entry()).second);
  }
  reader.expect(reader.rest.empty());
  return record;
}

Record read_file(const std::filesystem::path& path, const FileKind& kind) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) refuse("cannot read the ", kind, ": " + error.message());
  std::ifstream file(path, std::ios::binary);
  if (!file.is_open()) refuse("cannot open the ", kind);

  // The start is checked first, so that a video given by mistake is not read whole.
  std::string bytes(kind.magic.size(), '?');
  file.read(bytes.data(), std::streamsize(bytes.size()));
  require_kind(bytes, size, kind);
  bytes.resize(size);
  file.seekg(0).read(bytes.data(), std::streamsize(size));
  return decode(bytes, kind);
}

}  // namespace anyview
