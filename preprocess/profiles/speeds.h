#pragma once

#include <optional>
#include <string_view>

#include "preprocess/profiles/way_kind.h"

// How fast a vehicle gets along a way.
namespace waymark {

// In km/h: the lowest of a list of limits and zones.
std::optional<double> parse_speed_limit(const Profile& profile, std::string_view list);

// In km/h.
double speed_on(const Profile& profile, const Tags& tags, const WayKind& kind, std::string_view direction);

// The limit that a sign or the law sets for the vehicle's class or size, as opposed to all traffic.
std::optional<double> class_limit_kmh(const Profile& profile, const Tags& tags, std::string_view direction);

// What a ferry's `duration` says, if that is credible.
std::optional<double> crossing_time_s(const Tags& tags, std::string_view direction);

double ferry_wait_s(const Profile& profile, const Tags& tags);

}  // namespace waymark
