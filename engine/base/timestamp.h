#pragma once

#include <chrono>
#include <optional>
#include <string_view>

namespace waymark {

// A time in ISO 8601 with its offset, Z or UTC, such as 2030-05-01T18:00+02:00, from 1970 to 2200.
// A space may stand for the T. Fractions of a second are dropped.
std::optional<std::chrono::sys_seconds> parse_timestamp(std::string_view text);

}  // namespace waymark
