#pragma once

namespace anyview {

/// Installs a function that long calls run now and then, on the calling thread. It stops the call
/// by throwing. Python uses it for Ctrl-C.
void set_interrupt_check(void (*check)());

/// Runs the installed check, at most twenty times a second.
void check_interrupt();

/// Exempts a worker thread, which has no caller to throw to.
void ignore_interrupts_on_this_thread();

}  // namespace anyview
