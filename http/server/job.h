#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <optional>

#include "http/server/schedule.h"

namespace waymark::http {

// One request's claim on the server's time. Only `check` may be called from other threads.
class Job {
 public:
  Job(Schedule& schedule, std::function<bool()> is_client_gone)
      : schedule_(schedule), is_client_gone_(std::move(is_client_gone)) {}

  // Before long work, so that other requests do not wait for this thread. May wait, and throw a Refusal.
  void expect(Delay delay, const std::string& profile = {});

  // Throws a Refusal if the deadline has passed or the client has gone.
  void check() const;

  // The work is done, and others may have its turn.
  void finish() { turn_.reset(); }

  // Waits off the clock. `wait(milliseconds)` tells whether the client is ready within those; -1 means no limit.
  // Once such waits have added up, others get its turn meanwhile. May throw a Refusal.
  void wait_for_client(const std::function<bool(int)>& wait);

  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;

  // Looking costs a system call, which a quick request need not make.
  static constexpr std::chrono::milliseconds kLookInterval{20};

  static constexpr std::chrono::milliseconds kPatience{100};

  void take_turn(bool resumes);

  Schedule& schedule_;
  std::function<bool()> is_client_gone_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point deadline_ = start_ + schedule_.deadline();
  mutable std::atomic<Clock::time_point> next_look_ = start_ + kLookInterval;
  Clock::duration patience_ = kPatience;
  WorkQueue* queue_ = nullptr;
  std::optional<WorkQueue::Turn> turn_;
};

}  // namespace waymark::http
