#pragma once

#include <string_view>

namespace waymark {

// The profile that an OSRM client means by `name`, or `name` itself.
constexpr std::string_view resolve_alias(std::string_view name) {
  if (name == "driving") return "car";
  if (name == "cycling" || name == "bicycle") return "bike";
  return name == "walking" ? "foot" : name;
}

}  // namespace waymark
