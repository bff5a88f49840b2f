#include "http/server/work_queue.h"

#include <fmt/format.h>

#include <algorithm>

#include "http/protocol/reply.h"

namespace waymark::http {

WorkQueue::Turn::Turn(WorkQueue& queue, const std::function<void()>& while_waiting, bool resumes)
    : Turn(resumes, queue) {
  do {
    while_waiting();
  } while (!queue_.wait_briefly(place_));
}

std::size_t WorkQueue::waiting() const {
  const std::lock_guard lock(mutex_);
  return places_.size() - std::min(places_.size(), most_running_);
}

WorkQueue::Places::iterator WorkQueue::first_waiting() {
  return std::next(places_.begin(), static_cast<std::ptrdiff_t>(std::min(places_.size(), most_running_)));
}

WorkQueue::Places::iterator WorkQueue::enter(bool resumes) {
  const std::lock_guard lock(mutex_);
  if (resumes) return places_.emplace(first_waiting());
  if (places_.size() >= most_running_ + most_waiting_)
    throw Refusal("TooBusy", fmt::format("{} long requests are waiting already. Try again shortly.", most_waiting_),
                  503);
  return places_.emplace(places_.end());
}

bool WorkQueue::wait_briefly(Places::iterator place) {
  std::unique_lock lock(mutex_);
  return place->wait_for(lock, std::chrono::milliseconds(100), [&] {
    return std::any_of(places_.begin(), first_waiting(), [&](const auto& running) { return &running == &*place; });
  });
}

void WorkQueue::leave(Places::iterator place) {
  const std::lock_guard lock(mutex_);
  places_.erase(place);
  if (places_.size() >= most_running_) std::prev(first_waiting())->notify_one();
}

}  // namespace waymark::http
