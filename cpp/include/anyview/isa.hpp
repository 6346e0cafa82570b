#pragma once

#include <string_view>
#include <vector>

namespace anyview {

/// The instruction sets this processor can run, slowest first: "baseline", "avx2", "avx512".
std::vector<std::string_view> supported_isas();

/// The set in use: the fastest supported one, unless the ANYVIEW_ISA variable names another.
std::string_view active_isa();

/// Forces a supported set for the whole process.
void use_isa(std::string_view name);

}  // namespace anyview
