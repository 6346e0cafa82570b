#pragma once

#include <algorithm>
#include <array>
#include <chrono>

/// The median microseconds of a call, over eleven runs of about 10 ms.
template <class Call>
double microseconds(Call call) {
  using Clock = std::chrono::steady_clock;
  std::array<double, 11> runs;
  for (double& run : runs) {
    const auto start = Clock::now();
    std::chrono::duration<double, std::micro> elapsed{};
    int calls = 0;
    for (; elapsed.count() < 1e4; elapsed = Clock::now() - start) {
      for (int i = 0; i < 8; ++i, ++calls) call();
    }
    run = elapsed.count() / calls;
  }
  std::sort(runs.begin(), runs.end());
  return runs[runs.size() / 2];
}
