#pragma once

#include <algorithm>
#include <string_view>

namespace waymark {

// Whether it fits into a URL, a list and a key as it is.
constexpr bool is_profile_name(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '-';
  });
}

// The profile that an OSRM client means by `name`, or `name` itself.
constexpr std::string_view resolve_alias(std::string_view name) {
  if (name == "driving") return "car";
  if (name == "cycling" || name == "bicycle") return "bike";
  return name == "walking" ? "foot" : name;
}

}  // namespace waymark
