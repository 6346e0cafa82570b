#pragma once

#include <cstddef>

/// Input past these limits is refused before anything is allocated for it.
namespace anyview::limits {

inline constexpr std::size_t kFrames = 10'000'000;
inline constexpr std::size_t kJoints = 256;
inline constexpr std::size_t kClasses = 10'000;
inline constexpr std::size_t kFeatures = 1 << 22;
inline constexpr std::size_t kModelBytes = std::size_t{1} << 31;
inline constexpr std::size_t kPixels = 8192 * 8192;
/// Keeps squared distances within single precision.
inline constexpr float kCoordinate = 1e9f;
/// Timestamps closer than this count as the same instant.
inline constexpr double kInstant = 1e-6;
/// Unix time in seconds is well inside this.
inline constexpr double kSeconds = 1e11;

}  // namespace anyview::limits
