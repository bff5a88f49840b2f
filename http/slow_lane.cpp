#include "http/slow_lane.h"

#include <fmt/core.h>

#include "http/reply.h"

namespace waymark::http {

SlowLane::Turn::Turn(SlowLane& lane, const std::function<void()>& while_waiting) : Turn(lane) {
  do {
    while_waiting();
  } while (!lane_.wait_briefly(place_));
}

std::size_t SlowLane::waiting() const {
  const std::lock_guard lock(mutex_);
  return places_.size() - std::min(places_.size(), most_running_);
}

SlowLane::Places::iterator SlowLane::enter() {
  const std::lock_guard lock(mutex_);
  if (places_.size() >= most_running_ + most_waiting_)
    throw Refusal("TooBusy", fmt::format("{} long requests are waiting already. Try again shortly.", most_waiting_),
                  503);
  return places_.emplace(places_.end());
}

bool SlowLane::wait_briefly(Places::iterator place) {
  std::unique_lock lock(mutex_);
  return place->wait_for(lock, std::chrono::milliseconds(50), [&] {
    return static_cast<std::size_t>(std::distance(places_.begin(), place)) < most_running_;
  });
}

void SlowLane::leave(Places::iterator place) {
  const std::lock_guard lock(mutex_);
  places_.erase(place);
  if (places_.size() >= most_running_)
    std::next(places_.begin(), static_cast<std::ptrdiff_t>(most_running_ - 1))->notify_one();
}

}  // namespace waymark::http
