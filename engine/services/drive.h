#pragma once

#include "engine/runtime/passes.h"
#include "engine/services/itinerary.h"
#include "engine/services/route_assembly.h"
#include "engine/timed/running_clock.h"

namespace waymark {

// The paths through some stops.
struct Drive {
  std::vector<Snap> stops;
  std::vector<LegPath> leg_paths;
  std::vector<LegRules> rules;  // One for each path. There may be none, if all have the context's and no clock runs.
  Instant departure{};          // Only if the clock runs.
};

// How long the vehicle stays at the `i`-th of `count` stops. The first and the last lie outside its drive.
inline Ticks stay_at(const Point& point, std::size_t i, std::size_t count) {
  return i == 0 || i + 1 == count ? 0 : std::llround(point.service_s * kTicksPerSecond);
}

// Without a clock. None if the request has no destination-only area.
std::vector<LegRules> rules_of_legs(TripContexts& contexts, std::span<const Snap> stops,
                                    std::span<const std::size_t> waypoints = {});

// Whether a route drives on at its stops. Without a wish, its profile decides.
inline bool continues_straight(const Context& context, std::optional<bool> wish) {
  return wish.value_or(context.graph->profile().settings().continue_straight);
}

// Whether `route_of` needs the arcs of the paths.
inline bool needs_arcs(const Context& context, const Detail& detail) {
  return detail.needs_traversals() || (!context.time && context.graph->profile().info().timed_rules > 0);
}

// As `assemble_route`, with the times of the legs, or else the timed restrictions that they pass. There is one of
// `points` for each stop.
Route route_of(const Context& context, Drive drive, std::span<const Point> points,
               std::span<const std::size_t> waypoints, const Detail& detail);

}  // namespace waymark
