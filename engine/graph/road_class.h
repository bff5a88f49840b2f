#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace waymark {

// A position in kRoadClasses, which datasets store.
enum class RoadClass : std::uint8_t {};

// The values of OSM's `highway`, most important first. A link counts as the road that it belongs to.
inline constexpr auto kRoadClasses = std::to_array<std::string_view>(
    {"other", "ferry", "motorway", "trunk", "primary", "secondary", "tertiary", "unclassified", "residential",
     "living_street", "service", "track", "pedestrian", "cycleway", "footway", "path", "steps"});

}  // namespace waymark
