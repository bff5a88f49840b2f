#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

// When a vehicle drives. docs/routes.md explains what depends on that.
namespace waymark {

// What a clock shows.
struct Time {
  enum class Kind {
    kDateTime,
    kTimeOfDay,  // The next time that the map's clocks show `local`'s hour, minute and second.
    kNow,
  };

  static Time now() { return {.kind = Kind::kNow}; }
  static Time at(std::chrono::system_clock::time_point time) {
    return {std::chrono::local_seconds(std::chrono::floor<std::chrono::seconds>(time.time_since_epoch())),
            std::chrono::seconds(0)};
  }

  std::chrono::local_seconds local{};
  std::optional<std::chrono::seconds> offset{};  // East of Greenwich. Absent: it is the map's own local time.
  Kind kind = Kind::kDateTime;

  friend bool operator==(const Time&, const Time&) = default;
};

// "2030-05-07T08:00", "2030-05-07T06:00:00Z", "08:00" or "now". Throws kInvalidValue.
Time parse_time(std::string_view text);

// In ISO 8601. `parse_time` reads it back.
std::string to_string(const Time& time);

enum class Clock {
  kRunning,  // Each road is as it is when the vehicle enters it.
  kFrozen,   // All roads are as they are at the time given.
};

// With neither time, rules that depend on the time are not obeyed, and the traffic is that of the moment.
struct Timing {
  std::optional<Time> depart_at{};
  std::optional<Time> arrive_by{};  // Instead, for a route or an isochrone in reverse.
  std::optional<Clock> clock{};     // Absent: frozen for a table, and running for the rest.
};

}  // namespace waymark
