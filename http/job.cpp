#include "http/job.h"

#include <fmt/core.h>

#include "http/reply.h"

namespace waymark::http {

void Job::expect(Delay delay) {
  if (delay == Delay::kAdmin) return schedule_.step_aside();
  SlowLane* const lane = delay == Delay::kNewVehicle ? &schedule_.new_vehicles : &schedule_.long_work;
  if (std::exchange(lane_, lane) != lane) take_turn();
}

void Job::take_turn() {
  turn_.emplace(*lane_, [&] {
    if (Clock::now() > deadline_)
      throw Refusal("TooBusy", "The request waited past its deadline. Try again shortly.", 503);
    check();
    schedule_.step_aside();
  });
}

void Job::check() const {
  const Clock::time_point now = Clock::now();
  if (now > deadline_) {
    throw Refusal("Timeout",
                  fmt::format("The request took longer than the limit of {} ms.", schedule_.deadline.count()), 504);
  }
  if (now < next_look_.load(std::memory_order_relaxed)) return;
  // The status is nginx's for this case.
  if (is_client_gone_()) throw Refusal("ClientGone", "The client closed its side of the connection.", 499);
  next_look_.store(now + kLookInterval, std::memory_order_relaxed);
}

bool Job::pause(const std::function<void()>& wait) {
  const bool had_turn = turn_.has_value();
  const Clock::time_point start = Clock::now();
  turn_.reset();
  wait();
  deadline_ += Clock::now() - start;
  try {
    if (had_turn) take_turn();
    return true;
  } catch (const Refusal&) {
    return false;
  }
}

}  // namespace waymark::http
