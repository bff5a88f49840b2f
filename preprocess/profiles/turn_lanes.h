#pragma once

#include <optional>

#include "engine/graph/markings.h"
#include "preprocess/profiles/profile.h"
#include "preprocess/profiles/tags.h"

namespace waymark {

// Every lane of a `turn:lanes` value. Nothing if it has an unknown arrow, or too many lanes.
std::optional<TurnLanes> parse_turn_lanes(std::string_view value);

// Those that a motor vehicle may use, in one of kDirections. Nothing if none of them has an arrow.
std::optional<TurnLanes> turn_lanes(const Profile& profile, const Tags& tags, std::size_t direction);

}  // namespace waymark
