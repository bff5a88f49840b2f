#pragma once

#include <memory>
#include <string_view>

#include "engine/clock/unix_time.h"

namespace waymark {

// What a wall clock shows.
using LocalTime = std::chrono::local_seconds;

// A zone of the tz database, with its summer time. Copies are cheap. Safe to use from many threads.
class TimeZone {
 public:
  // Such as "Europe/Berlin". Throws kInvalidValue.
  explicit TimeZone(std::string_view name);

  LocalTime local(UnixMs time) const;

  // The first moment after `time` at which the clocks are changed, or kNeverMs.
  UnixMs next_shift(UnixMs time) const;

  // Throws kInvalidValue for a time that the clocks skip or show twice.
  std::chrono::sys_seconds absolute(LocalTime time) const;
  // The first moment at which the clocks show at least that.
  std::chrono::sys_seconds first_at(LocalTime time) const;

 private:
  struct Rules;
  std::shared_ptr<const Rules> rules_;
};

// A time in ISO 8601. Without an offset it is local to the zone of that name, which may be empty for none.
// Throws kInvalidValue.
std::chrono::sys_seconds parse_instant(std::string_view text, std::string_view zone);

}  // namespace waymark
