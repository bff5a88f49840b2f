#pragma once

#include <cstdint>
#include <string_view>

#include "engine/graph/network.h"
#include "preprocess/profiles/profile.h"
#include "preprocess/profiles/tags.h"

// What kind of road a way is, for requests that exclude some kinds and replies that report them.
namespace waymark {

// The Arc flags that a request can exclude, but for kFerry.
std::uint16_t excludable_flags(const Profile& profile, const Tags& tags, std::string_view direction);

// Of a `highway` value, or "ferry".
RoadClass road_class_of(std::string_view kind);

}  // namespace waymark
