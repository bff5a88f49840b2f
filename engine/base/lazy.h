#pragma once

#include <atomic>
#include <memory>
#include <mutex>

namespace waymark {

// A value made by the first thread that needs it. If making it throws, the next caller tries again.
template <class T>
class Lazy {
 public:
  template <class Make>
  const T& get(const Make& make) const {
    if (!ready_.load(std::memory_order_acquire)) {
      const std::lock_guard lock(mutex_);
      if (!value_) value_ = std::make_unique<T>(make());
      ready_.store(true, std::memory_order_release);
    }
    return *value_;
  }

  // Null until it is made.
  const T* peek() const { return ready_.load(std::memory_order_acquire) ? value_.get() : nullptr; }

 private:
  mutable std::mutex mutex_;
  mutable std::atomic<bool> ready_ = false;
  mutable std::unique_ptr<T> value_;
};

}  // namespace waymark
