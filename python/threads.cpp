#include "python/threads.h"

#include <pybind11/pybind11.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <utility>

namespace waymark {
inline namespace python {
namespace {

// Taking the lock may mean waiting 5 ms for another thread.
constexpr std::chrono::milliseconds kBetweenSignalChecks(100);

// Python's exception waits in the calling thread. This is no std::exception, so that nothing on the way rewords it.
struct Raised {};

}  // namespace

void without_gil(const std::function<void(const Budget&)>& work) {
  const std::thread::id caller = std::this_thread::get_id();
  auto next_check = std::chrono::steady_clock::now() + kBetweenSignalChecks;
  const auto check_signals = [&] {
    if (std::this_thread::get_id() != caller || std::chrono::steady_clock::now() < next_check) return;
    next_check = std::chrono::steady_clock::time_point::max();
    if (gettid() != getpid()) return;
    with_gil([] {});
    next_check = std::chrono::steady_clock::now() + kBetweenSignalChecks;
  };
  const Budget budget = {.checkpoint = std::ref(check_signals)};

  std::exception_ptr failure;
  PyThreadState* const state = PyEval_SaveThread();
  try {
    work(budget);
  } catch (...) {
    failure = std::current_exception();
  }
  or_sleep_at_exit(PyEval_RestoreThread, state);
  if (PyErr_Occurred() != nullptr) throw pybind11::error_already_set();
  if (failure) std::rethrow_exception(failure);
}

void with_gil(const std::function<void()>& call) {
  const pybind11::gil_scoped_acquire lock;
  if (PyErr_Occurred() != nullptr || PyErr_CheckSignals() != 0) throw Raised();
  try {
    call();
  } catch (pybind11::error_already_set& error) {
    error.restore();
    throw Raised();
  }
}

void let_forks_exit() {
#ifdef __GLIBC__
  static bool is_arranged = false;
  if (std::exchange(is_arranged, true)) return;
  const pybind11::cpp_function in_child([] {
    const auto leave = [](int status, void* /*unused*/) {
      std::fflush(nullptr);
      _exit(status);
    };
    on_exit(leave, nullptr);
  });
  pybind11::module_::import("os").attr("register_at_fork")(pybind11::arg("after_in_child") = in_child);
#endif
}

}  // namespace python
}  // namespace waymark
