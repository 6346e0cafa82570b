#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "anyview/limits.hpp"
#include "support/record.hpp"

// The format is set out in docs/model-file.md.
namespace anyview {

struct FileKind {
  std::string_view name, magic;
  std::uint32_t newest_version;
  std::size_t max_bytes;
  std::string_view too_large;
};

inline constexpr FileKind kModelFile{"model file",
                                     {"ANYVIEW\0", 8},
                                     Record::kNewestVersion,
                                     limits::kModelBytes,
                                     "a model may take at most 2 GiB"};
inline constexpr FileKind kWeightsFile{"weights file", "ANYVIEWW", 1, std::size_t{1} << 28,
                                       "a weights file may take at most 256 MiB"};

std::string encode(const Record& record, const FileKind& kind = kModelFile);

Record decode(std::string_view bytes, const FileKind& kind = kModelFile);

Record read_file(const std::filesystem::path& path, const FileKind& kind);

inline Record read_model_file(const std::filesystem::path& path) {
  return read_file(path, kModelFile);
}

}  // namespace anyview
