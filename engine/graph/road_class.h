#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace waymark {

// A position in kRoadClasses, which datasets store.
enum class RoadClass : std::uint8_t {};

// The values of OSM's `highway`, most important first. A link counts as the road that it belongs to.
inline constexpr auto kRoadClasses = std::to_array<std::string_view>(
    {"ferry", "motorway", "trunk", "primary", "secondary", "tertiary", "unclassified", "residential", "living_street",
     "service", "track", "pedestrian", "cycleway", "footway", "path", "other", "steps"});

// Of a `highway` value, or "ferry".
constexpr RoadClass road_class_of(std::string_view kind) {
  const auto* found = std::ranges::find(kRoadClasses, kind.substr(0, kind.find("_link")));
  return found != kRoadClasses.end() ? static_cast<RoadClass>(found - kRoadClasses.begin()) : road_class_of("other");
}

}  // namespace waymark
