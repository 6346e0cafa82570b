#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "support/record.hpp"

// The format is set out in docs/model-file.md.
namespace anyview {

std::string encode(const Record& record);

Record decode(std::string_view bytes);

Record read_model_file(const std::filesystem::path& path);

}  // namespace anyview
