#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <mutex>
#include <string>

#include "http/server/work_queue.h"

namespace waymark::http {

// Why a request may take long. Each kind waits in a queue of its own, so that a flood of one holds up no other.
enum class Delay {
  kNewVehicle,  // These two have one for each profile, which customizes on its own.
  kOutdatedVehicle,
  kLongWork,
  kAdmin,  // It waits in none.
};

// What all jobs of a server share. Safe to use from many threads.
class Schedule {
 public:
  // The first two hold for each queue. `step_aside` frees the calling thread from other requests.
  Schedule(std::size_t most_running, std::size_t most_waiting, std::chrono::milliseconds deadline,
           std::function<void()> step_aside)
      : most_running_(most_running),
        most_waiting_(most_waiting),
        deadline_(deadline),
        step_aside_(std::move(step_aside)) {}

  std::chrono::milliseconds deadline() const { return deadline_; }
  void step_aside() const { step_aside_(); }

  WorkQueue& queue_for(Delay delay, const std::string& profile) {
    const std::lock_guard lock(mutex_);
    return queues_.try_emplace({delay, profile}, most_running_, most_waiting_).first->second;
  }

  std::size_t waiting(Delay delay) const {
    const std::lock_guard lock(mutex_);
    std::size_t count = 0;
    for (const auto& [key, queue] : queues_) count += key.first == delay ? queue.waiting() : 0;
    return count;
  }

 private:
  std::size_t most_running_;
  std::size_t most_waiting_;
  std::chrono::milliseconds deadline_;
  std::function<void()> step_aside_;
  mutable std::mutex mutex_;
  std::map<std::pair<Delay, std::string>, WorkQueue> queues_;
};

}  // namespace waymark::http
