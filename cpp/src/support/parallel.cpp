#include "support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include "support/interrupt.hpp"

namespace anyview {

void parallel_for(std::size_t count, std::size_t threads,
                  const std::function<void(std::size_t)>& task) {
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::exception_ptr error;
  std::size_t failed = count;

  const auto run_next = [&] {
    const std::size_t index = next.fetch_add(1, std::memory_order_relaxed);
    if (index >= count) return false;
    try {
      check_interrupt();
      task(index);
    } catch (...) {
      next = count;
      const std::lock_guard lock(mutex);
      if (index < failed) failed = index, error = std::current_exception();
    }
    return true;
  };
  const auto work = [&] {
    ignore_interrupts_on_this_thread();
    while (run_next());
  };

  // Starting a thread costs about as much as a few short clips, so small jobs go without.
  const auto patience = std::chrono::steady_clock::now() + std::chrono::microseconds(50);
  while (std::chrono::steady_clock::now() < patience && run_next());

  const std::size_t left = count - std::min(count, next.load());
  std::vector<std::thread> workers;
  try {
    while (workers.size() + 1 < std::min(threads, left)) workers.emplace_back(work);
  } catch (const std::system_error&) {
    // The threads that did start finish the job.
  }
  while (run_next());
  for (std::thread& worker : workers) worker.join();
  if (error) std::rethrow_exception(error);
}

}  // namespace anyview
