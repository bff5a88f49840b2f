#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <list>
#include <mutex>

namespace waymark::http {

// Lets a few long requests run at a time, in the order that they came.
class WorkQueue {
 public:
  // Lasts as long as its request's work.
  class Turn {
   public:
    // Throws a Refusal if too many wait already. Otherwise calls `while_waiting` at least once, and again every so
    // often until it is its turn. That may throw, to give up. One that `resumes` is next, and never refused.
    Turn(WorkQueue& queue, const std::function<void()>& while_waiting, bool resumes = false);

    ~Turn() { queue_.leave(place_); }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;

   private:
    Turn(bool resumes, WorkQueue& queue) : queue_(queue), place_(queue.enter(resumes)) {}

    WorkQueue& queue_;
    std::list<std::condition_variable>::iterator place_;
  };

  WorkQueue(std::size_t most_running, std::size_t most_waiting)
      : most_running_(most_running), most_waiting_(most_waiting) {}

  std::size_t waiting() const;

 private:
  using Places = std::list<std::condition_variable>;

  Places::iterator enter(bool resumes);
  Places::iterator first_waiting();
  bool wait_briefly(Places::iterator place);
  void leave(Places::iterator place);

  const std::size_t most_running_;
  const std::size_t most_waiting_;
  mutable std::mutex mutex_;
  Places places_;  // The first `most_running_` run.
};

}  // namespace waymark::http
