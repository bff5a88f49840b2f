#pragma once

#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace waymark {

// Lends reusable scratch objects, so that their number follows the work in flight and not the number of threads.
template <class T>
class Pool {
  struct GiveBack {
    Pool* pool;

    void operator()(T* item) const {
      const std::lock_guard lock(pool->mutex_);
      pool->idle_.emplace_back(item);
    }
  };

 public:
  using Loan = std::unique_ptr<T, GiveBack>;

  // Makes a new object from `arguments` if none is idle. The loan must end before the pool does.
  template <class... Arguments>
  Loan borrow(const Arguments&... arguments) {
    {
      const std::lock_guard lock(mutex_);
      if (!idle_.empty()) {
        Loan loan(idle_.back().release(), GiveBack{this});
        idle_.pop_back();
        return loan;
      }
      idle_.reserve(++made_);  // Giving back must not throw.
    }
    return Loan(new T(arguments...), GiveBack{this});
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<T>> idle_;
  std::size_t made_ = 0;
};

}  // namespace waymark
