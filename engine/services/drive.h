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
  Instant departure{};  // Only if the clock runs.
};

// How long the vehicle stays at the `i`-th of `count` stops. The first and the last lie outside its drive.
inline Ticks stay_at(const Point& point, std::size_t i, std::size_t count) {
  return i == 0 || i + 1 == count ? 0 : std::llround(point.service_s * kTicksPerSecond);
}

// For ItineraryOptions, without a clock. None if no stop has a pass.
std::vector<LegRules> rules_of_legs(TripContexts& contexts, std::span<const Snap> stops,
                                    std::span<const std::size_t> waypoints = {});

// Whether `route_of` needs the arcs of the paths.
inline bool needs_arcs(const Context& context, const Detail& detail) {
  return detail.needs_traversals() || (!context.time && context.graph->profile().info().timed_rules > 0);
}

// As `assemble_route`, with the times of the legs, or else the timed restrictions that they pass. There is one of
// `points` for each stop. `clock` is null unless it runs, and `graph` is then its bound.
Route route_of(const Context& context, const RoutingGraph& graph, RunningClock* clock, Drive drive,
               std::span<const Point> points, std::span<const std::size_t> waypoints, const Detail& detail);

}  // namespace waymark
