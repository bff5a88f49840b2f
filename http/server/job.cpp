#include "http/server/job.h"

#include <fmt/format.h>

#include "http/protocol/reply.h"

namespace waymark::http {

void Job::expect(Delay delay, const std::string& profile) {
  if (delay == Delay::kAdmin) return schedule_.step_aside();
  WorkQueue* const queue = &schedule_.queue_for(delay, profile);
  if (std::exchange(queue_, queue) != queue) take_turn(false);
}

void Job::take_turn(bool resumes) {
  const auto while_waiting = [&] {
    if (Clock::now() > deadline_)
      throw Refusal("TooBusy", "The request waited past its deadline. Try again shortly.", 503);
    check();
    schedule_.step_aside();
  };
  turn_.emplace(*queue_, while_waiting, resumes);
}

void Job::check() const {
  const Clock::time_point now = Clock::now();
  if (now > deadline_) {
    throw Refusal("Timeout",
                  fmt::format("The request took longer than the limit of {} ms.", schedule_.deadline().count()), 504);
  }
  if (now < next_look_.load(std::memory_order_relaxed)) return;
  // The status is nginx's for this case.
  if (is_client_gone_()) throw Refusal("ClientGone", "The client closed its side of the connection.", 499);
  next_look_.store(now + kLookInterval, std::memory_order_relaxed);
}

void Job::wait_for_client(const std::function<bool(int)>& wait) {
  const Clock::time_point start = Clock::now();
  const bool had_turn = turn_.has_value();
  const bool is_prompt =
      had_turn && patience_.count() > 0 && wait(static_cast<int>(patience_ / std::chrono::milliseconds(1)));
  if (!is_prompt) {
    turn_.reset();
    wait(-1);
  }
  const Clock::duration waited = Clock::now() - start;
  deadline_ += waited;
  patience_ = is_prompt ? patience_ - waited : kPatience;
  if (had_turn && !is_prompt) take_turn(true);
}

}  // namespace waymark::http
