#pragma once

#include <Python.h>

#include <chrono>
#include <thread>

namespace anyview::bindings {

/// Releases the GIL for a scope. Before Python 3.14, a daemon thread that wants it back while the
/// interpreter exits is unwound, which aborts the process with pybind11's own guard. Here that
/// thread sleeps until the process ends, as it does in later Pythons.
class WithoutGil {
 public:
  WithoutGil() : state_(PyEval_SaveThread()) {}
  WithoutGil(const WithoutGil&) = delete;

  ~WithoutGil() noexcept(false) {
    struct Sleeper {
      bool unwound = true;
      ~Sleeper() {
        while (unwound) std::this_thread::sleep_for(std::chrono::hours(1));
      }
    } sleeper;
    PyEval_RestoreThread(state_);
    sleeper.unwound = false;
  }

 private:
  PyThreadState* state_;
};

template <class Call>
auto without_gil(Call call) {
  const WithoutGil released;
  return call();
}

}  // namespace anyview::bindings
