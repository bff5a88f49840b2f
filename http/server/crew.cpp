#include "http/server/crew.h"

#include <system_error>
#include <utility>

namespace waymark::http {
namespace {

// A thread is held up if two looks in a row find it at the same work.
constexpr std::chrono::milliseconds kBetweenLooks{10};

// Beyond so many for each usual one, more threads would only take turns on the cores.
constexpr std::size_t kMostThreadsEach = 64;

}  // namespace

thread_local Crew::Member* Crew::this_member = nullptr;

Crew::Crew(std::size_t size, std::function<bool()> take_work) : size_(size), take_work_(std::move(take_work)) {}

Crew::~Crew() {
  if (ended_.joinable()) ended_.join();
}

void Crew::start() {
  watchdog_ = std::jthread([this](const std::stop_token& stop) { look_for_held_up(stop); });
  const std::lock_guard lock(mutex_);
  for (std::size_t i = 0; i < size_; ++i) start_thread();
}

void Crew::start_thread() {
  std::list<Member> started(1);
  started.front().thread = std::thread([this, own = started.begin()] {
    this_member = &*own;
    while (!own->is_replaced && take_work_()) {
    }
    std::unique_lock ending(mutex_);
    std::thread before = std::exchange(ended_, std::move(own->thread));
    members_.erase(own);
    has_ended_.notify_all();
    ending.unlock();
    if (before.joinable()) before.join();
  });
  members_.splice(members_.end(), started);
}

void Crew::replace(Member& member) {
  if (!member.is_replaced) start_thread();
  member.is_replaced = true;
}

void Crew::replace_this_thread() {
  const std::lock_guard lock(mutex_);
  replace(*this_member);
}

void Crew::watch(const std::function<void()>& work) {
  ++this_member->steps;
  if (!is_watching_) {
    const std::lock_guard lock(mutex_);
    is_watching_ = true;
    has_work_.notify_one();
  }
  work();
  ++this_member->steps;
}

void Crew::look_for_held_up(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (has_work_.wait(lock, stop, [&] { return is_watching_.load(); }) && !stop.stop_requested()) {
    lock.unlock();
    std::this_thread::sleep_for(kBetweenLooks);
    lock.lock();
    // Work that begins from here on either is seen below, or sets this again.
    is_watching_ = false;
    for (Member& member : members_) {
      const std::uint64_t steps = member.steps;
      if (steps % 2 == 0 || member.is_replaced) continue;
      is_watching_ = true;
      if (std::exchange(member.steps_seen, steps) != steps || members_.size() >= kMostThreadsEach * size_) continue;
      try {
        replace(member);
      } catch (const std::system_error&) {
        break;  // The system has no thread to give. The next look tries again.
      }
    }
  }
}

bool Crew::wait_for_end(std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  return has_ended_.wait_for(lock, patience, [&] { return members_.empty(); });
}

}  // namespace waymark::http
