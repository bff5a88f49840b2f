#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/graph/shapes.h"
#include "preprocess/profiles/profile.h"
#include "preprocess/profiles/tags.h"

namespace waymark {

// The Arc flags that a request can exclude, but for kFerry.
std::uint16_t excludable_flags(const Profile& profile, const Tags& tags, std::string_view direction);

// From the lightest vehicle that pays to the heaviest. Nothing if none does.
std::optional<WeightRange> toll_payers(const Profile& profile, const Tags& tags, std::string_view direction);

bool is_unpaved(const Tags& tags);

// Whether any tag says who pays here, or that nobody does.
bool speaks_of_toll(const Tags& tags);

// A node at which the vehicle pays.
bool is_toll_point(const Profile& profile, const Tags& tags);

// A driveway, a parking aisle, a track or the like.
bool is_driveway(const Tags& tags);

// Any other road that is built for motor traffic.
bool is_street(const Tags& tags);

// What a way's signs say, as Shapes::names holds it.
std::string label_text(const Tags& tags);

}  // namespace waymark
