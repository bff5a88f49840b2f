#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>

namespace waymark::http {

// Lets a few long requests run at a time, in the order that they came.
class SlowLane {
 public:
  // Lasts as long as its request's work.
  class Turn {
   public:
    // Throws a Refusal if too many wait already. Otherwise calls `before_waiting`, and waits.
    template <class Callback>
    Turn(SlowLane& lane, const Callback& before_waiting) : Turn(lane) {
      before_waiting();
      lane_.wait_for(ticket_);
    }

    ~Turn() { lane_.leave(); }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;

   private:
    explicit Turn(SlowLane& lane) : lane_(lane), ticket_(lane.take_ticket()) {}

    SlowLane& lane_;
    std::uint64_t ticket_;
  };

  SlowLane(std::size_t most_running, std::size_t most_waiting)
      : most_running_(most_running), most_waiting_(most_waiting) {}

 private:
  std::uint64_t take_ticket();
  void wait_for(std::uint64_t ticket);
  void leave();

  const std::size_t most_running_;
  const std::size_t most_waiting_;
  std::mutex mutex_;
  std::condition_variable has_moved_;
  std::uint64_t entered_ = 0;
  std::uint64_t left_ = 0;
};

}  // namespace waymark::http
