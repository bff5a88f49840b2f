#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>

namespace waymark {

using UnixMs = std::int64_t;

inline constexpr UnixMs kNeverMs = INT64_MAX;

inline UnixMs to_unix_ms(std::chrono::system_clock::time_point time) {
  return std::chrono::floor<std::chrono::milliseconds>(time).time_since_epoch().count();
}

inline std::chrono::system_clock::time_point from_unix_ms(UnixMs time) {
  return std::chrono::system_clock::time_point(std::chrono::milliseconds(time));
}

// It may step either way, so it tells when things begin and end, but never the order of updates.
using WallClock = std::function<UnixMs()>;

inline UnixMs system_time() { return to_unix_ms(std::chrono::system_clock::now()); }

// Whether a timestamp is in Unix seconds, and does not just count from a trace's start.
inline bool is_date(double timestamp) {
  constexpr double kYear2000 = 946'684'800;
  constexpr double kYear2200 = 7'258'118'400;
  return timestamp >= kYear2000 && timestamp < kYear2200;
}

// Such as 2030-05-01T18:00:00Z.
std::string utc_text(std::chrono::system_clock::time_point time);

}  // namespace waymark
