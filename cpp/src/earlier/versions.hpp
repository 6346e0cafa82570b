#pragma once

// This folder alone knows the model files of versions 1 and 2.

#include <vector>

#include "support/record.hpp"

namespace anyview {

/// The file's heads, with today's entries. They borrow from the file.
std::vector<Record> heads_of_earlier_version(const Record& file);

// The tables of channels that those versions had built in, for so many people.
Record earlier_clip_table(const Record& head, std::size_t people);
Record earlier_frame_table(std::size_t people);

}  // namespace anyview
