#include "http/slow_lane.h"

#include <fmt/core.h>

#include "http/reply.h"

namespace waymark::http {

std::uint64_t SlowLane::take_ticket() {
  const std::lock_guard lock(mutex_);
  if (entered_ - left_ >= most_running_ + most_waiting_)
    throw Refusal("TooBusy", fmt::format("{} long requests are waiting already. Try again shortly.", most_waiting_),
                  503);
  return entered_++;
}

void SlowLane::wait_for(std::uint64_t ticket) {
  std::unique_lock lock(mutex_);
  has_moved_.wait(lock, [&] { return ticket < left_ + most_running_; });
}

void SlowLane::leave() {
  const std::lock_guard lock(mutex_);
  ++left_;
  has_moved_.notify_all();
}

}  // namespace waymark::http
