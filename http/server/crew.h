#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <thread>

namespace waymark::http {

// The threads that requests share. One that is held up, for whatever cause, gets another in its place and ends after
// the work in hand.
class Crew {
 public:
  // Each thread calls `take_work` again and again, until that returns false.
  Crew(std::size_t size, std::function<bool()> take_work);

  // All threads must have ended.
  ~Crew();
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;

  void start();

  // From one of its threads: runs work that others may be waiting behind.
  void watch(const std::function<void()>& work);

  // From one of its threads, before work that is known to take long.
  void replace_this_thread();

  // Tells whether all threads have ended within that time.
  bool wait_for_end(std::chrono::milliseconds patience);

 private:
  struct Member {
    std::thread thread;
    std::atomic<std::uint64_t> steps = 0;  // Odd while it works.
    std::uint64_t steps_seen = 0;          // By the watchdog's last look.
    std::atomic<bool> is_replaced = false;
  };

  // Both need `mutex_`.
  void start_thread();
  void replace(Member& member);

  void look_for_held_up(const std::stop_token& stop);

  static thread_local Member* this_member;

  std::size_t size_;
  std::function<bool()> take_work_;
  std::mutex mutex_;
  std::list<Member> members_;
  std::thread ended_;  // Each thread that ends joins the one before it.
  std::condition_variable has_ended_;
  std::atomic<bool> is_watching_ = false;  // The watchdog sleeps while there is no work.
  std::condition_variable_any has_work_;
  std::jthread watchdog_;
};

}  // namespace waymark::http
