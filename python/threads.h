#pragma once

#include <unistd.h>

#include <functional>

#include "waymark/budget.h"

// How work runs beside Python: without its lock, and open to its signals.
namespace waymark {
inline namespace python {

// Lets other Python threads run meanwhile. In the main thread, the budget's checkpoint runs the signal handlers now and
// then, and what they raise ends the work.
void without_gil(const std::function<void(const Budget&)>& work);

// For the thread that called `without_gil`: runs the signal handlers, then `call`. What they raise ends the work.
void with_gil(const std::function<void()>& call);

// Calls a function of Python's C interface that may wait for the lock. At exit, Python before 3.14 ends a daemon thread
// there by unwinding its stack, which would free objects without the lock. The thread sleeps instead.
template <class Function, class... Values>
auto or_sleep_at_exit(Function function, Values... values) {
  try {
    return function(values...);
  } catch (...) {
    while (true) pause();
  }
}

// Before RocksDB is first used. Its static destructors would wait for ever, in a forked process, for threads that only
// the parent has. So such a process ends without them, as those of multiprocessing do.
void let_forks_exit();

}  // namespace python
}  // namespace waymark
