#pragma once

#include <unistd.h>

#include <atomic>
#include <memory>
#include <stdexcept>
#include <type_traits>

#include "python/arguments.h"
#include "python/reports.h"
#include "python/results.h"
#include "python/threads.h"

// How Python holds the engine's objects and calls their methods.
namespace waymark {
inline namespace python {

// What a capsule owns. Its threads and locks do not survive a fork, so no other process may use it, or even destroy it.
template <class Object>
struct Held {
  Object object;
  pid_t process = getpid();
  std::atomic<bool> is_in_use = false;
};

// Runs `make` without the GIL, and hands its result to Python.
template <class Make>
py::object hold(const Make& make) {
  using Made = Held<std::invoke_result_t<Make, const Budget&>>;
  std::unique_ptr<Made> made;
  without_gil([&](const Budget& budget) { made.reset(new Made{make(budget)}); });
  return py::capsule(made.release(), [](void* pointer) {
    if (const auto* const closing = static_cast<Made*>(pointer); closing->process == getpid()) delete closing;
  });
}

// Runs `work` without the GIL, and converts its result.
template <class Work>
py::object answer(const Work& work) {
  std::invoke_result_t<Work, const Budget&> result;
  without_gil([&](const Budget& budget) { result = work(budget); });
  return to_python(std::move(result));
}

// Defines `name(capsule, arguments)`. Calls on a const object may overlap. On any other, the later one is refused: if
// it came from a signal handler, it would wait for ever.
template <class Object>
void define(py::module_& module, const char* name, py::object (*method)(Object&, const Arguments&)) {
  const std::function call = [method](const py::capsule& capsule, const py::dict& values) {
    auto& held = *capsule.get_pointer<Held<std::remove_const_t<Object>>>();
    if (held.process != getpid()) {
      throw std::runtime_error(
          "A Router does not survive a fork, nor do its searches, replanners, flow fields and oracles. Share it among "
          "threads, or open one in each process, with multiprocessing's start method 'spawn' or 'forkserver'.");
    }
    if (!std::is_const_v<Object> && held.is_in_use.exchange(true))
      throw std::runtime_error("A RouteSearch or Replanner serves one call at a time, and this one is in use.");
    const auto release = [](std::atomic<bool>* flag) { *flag = false; };
    const std::unique_ptr<std::atomic<bool>, decltype(release)> turn(&held.is_in_use);
    return method(held.object, Arguments(values));
  };
  module.def(name, call);
}

void define_services(py::module_& module);  // A Router's methods that answer at once.
void define_logs(py::module_& module);
void define_searches(py::module_& module);  // RouteSearch, Replanner and FlowField.
void define_cost_oracle(py::module_& module);

}  // namespace python
}  // namespace waymark
