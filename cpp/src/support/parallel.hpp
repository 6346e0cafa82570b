#pragma once

#include <cstddef>
#include <functional>

namespace anyview {

/// Runs task(0) ... task(count - 1) on up to `threads` threads, the caller's among them. If tasks
/// throw, the rest are skipped and the error of the lowest index is rethrown.
void parallel_for(std::size_t count, std::size_t threads,
                  const std::function<void(std::size_t)>& task);

}  // namespace anyview
