#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace waymark {

// A bounded set of threads. The caller's thread is one of them, and many callers may share the set.
// None waits for another: while the set is taken, a caller works through its blocks alone.
class Workers {
 public:
  // 0 threads means one for each core.
  explicit Workers(unsigned threads);
  ~Workers();
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;

  // Calls `work(begin, end)` on the consecutive blocks of `block_size` that cover [0, count), in any order.
  // The blocks do not depend on the number of threads. An exception reaches the caller.
  void for_blocks(std::size_t count, std::size_t block_size,
                  const std::function<void(std::size_t, std::size_t)>& work) const;

  void both(const std::function<void()>& first, const std::function<void()>& second) const;

 private:
  struct Arena;
  std::unique_ptr<Arena> arena_;
};

}  // namespace waymark
