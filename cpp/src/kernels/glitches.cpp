#include "kernels/glitches.hpp"

#include "kernels/lanes.hpp"

// The compiler vectorises these loops, as long as they gather into an int and never leave early.

namespace anyview::kernels {

template <>
bool has_zero<kIsa>(const float* values, std::size_t count) {
  int found = 0;
  for (std::size_t i = 0; i < count; ++i) found |= -int(values[i] == 0);
  return found;
}

template <>
std::size_t find_reversal<kIsa>(const float* before, const float* at, const float* after,
                                std::size_t first, std::size_t count, float limit) {
  constexpr std::size_t kBlock = 128;
  const auto reverses = [&](std::size_t i) {
    return (at[i] - before[i]) * (at[i] - after[i]) > limit;
  };
  for (; first < count; first += kBlock) {
    const std::size_t end = first + kBlock < count ? first + kBlock : count;
    int found = 0;
    for (std::size_t i = first; i < end; ++i) found |= -int(reverses(i));
    for (std::size_t i = first; found && i < end; ++i) {
      if (reverses(i)) return i;
    }
  }
  return count;
}

}  // namespace anyview::kernels
