#include "support/interrupt.hpp"

#include <atomic>
#include <chrono>

namespace anyview {
namespace {

using Clock = std::chrono::steady_clock;

std::atomic<void (*)()> installed_check = nullptr;
thread_local Clock::time_point next_check;

}  // namespace

void set_interrupt_check(void (*check)()) { installed_check = check; }

void check_interrupt() {
  const auto check = installed_check.load(std::memory_order_relaxed);
  if (!check) return;
  const auto now = Clock::now();
  if (now < next_check) return;
  next_check = now + std::chrono::milliseconds(50);
  check();
}

void ignore_interrupts_on_this_thread() { next_check = Clock::time_point::max(); }

}  // namespace anyview
