#pragma once

#include <functional>
#include <mutex>

#include "without_gil.hpp"

namespace anyview::bindings {

/// With the GIL released, only a lock keeps two Python threads from pushing at once.
template <class Inner>
struct Locked {
  template <class Call>
  auto run(Call call) {
    const WithoutGil released;
    const std::lock_guard lock(mutex);
    return std::invoke(call, inner);
  }

  /// For a `call` that lends its result: the lock is held until `copy`, which has the GIL, is done.
  template <class Call, class Copy>
  auto run(Call call, Copy copy) {
    std::unique_lock lock(mutex, std::defer_lock);
    return copy(without_gil([&] { return lock.lock(), std::invoke(call, inner); }));
  }

  Inner inner;
  std::mutex mutex = {};
};

}  // namespace anyview::bindings
