#pragma once

#include <cstdint>
#include <string_view>

#include "engine/graph/network.h"
#include "preprocess/profiles/profile.h"
#include "preprocess/profiles/tags.h"

namespace waymark {

// The Arc flags that a request can exclude, but for kFerry.
std::uint16_t excludable_flags(const Profile& profile, const Tags& tags, std::string_view direction);

// What a way's signs say, as Shapes::names holds it.
std::string label_text(const Tags& tags);

}  // namespace waymark
