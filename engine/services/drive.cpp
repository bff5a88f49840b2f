#include "engine/services/drive.h"

#include <algorithm>

#include "engine/routing/timed_graphs.h"
#include "engine/services/timed_restrictions.h"

namespace waymark {
namespace {

// From the departure.
struct LegTimes {
  std::size_t first_stop;
  std::size_t last_stop;
  Ticks start;
  Ticks end;
};

std::vector<LegTimes> times_of(const Drive& drive, std::span<const Point> points,
                               std::span<const std::size_t> waypoints) {
  std::vector<LegTimes> legs;
  Ticks time = 0;
  for (std::size_t i = 0; i < drive.leg_paths.size(); ++i) {
    time += stay_at(points[i], i, points.size());
    if (waypoints.empty() || waypoints[legs.size()] == i) legs.push_back({i, i, time, time});
    legs.back().last_stop = i + 1;
    legs.back().end = time += drive.leg_paths[i].cost.duration;
  }
  return legs;
}

std::vector<LegWalk> walks_of(const Drive& drive, std::span<const LegTimes> legs) {
  std::vector<LegWalk> walks;
  if (drive.rules.empty()) return walks;
  for (const LegTimes& leg : legs) {
    const auto [weighting, clock] = drive.rules[leg.first_stop];
    walks.emplace_back(*weighting, clock, to_ticks(drive.departure) + leg.start);
  }
  return walks;
}

}  // namespace

std::vector<LegRules> rules_of_legs(TripContexts& contexts, std::span<const Snap> stops,
                                    std::span<const std::size_t> waypoints) {
  if (!contexts.with({}).passes) return {};
  std::vector<LegRules> legs;
  for (std::size_t i = 1; i < stops.size(); ++i)
    legs.push_back({&contexts.after(i - 1, stops, waypoints).graph->weighting()});
  return legs;
}

Route route_of(const Context& context, Drive drive, std::span<const Point> points,
               std::span<const std::size_t> waypoints, const Detail& detail) {
  const RoutingGraph& graph = *context.graph;
  const std::vector<LegTimes> legs =
      context.time || !drive.rules.empty() ? times_of(drive, points, waypoints) : std::vector<LegTimes>();
  std::vector<TimedRestriction> passed;
  if (!context.time) passed = timed_restrictions_on(graph.profile(), context.size, drive.leg_paths);
  Route route =
      assemble_route(graph, drive.stops, std::move(drive.leg_paths), waypoints, detail, walks_of(drive, legs));
  route.timed_restrictions = std::move(passed);
  if (!context.time) return route;

  Instant departure = context.clock_runs() ? drive.departure : context.time->instant;
  if (!context.clock_runs() && context.time->is_arrival)
    departure -= std::chrono::ceil<std::chrono::seconds>(TickDuration(legs.back().end));
  const TimedRoads& roads = context.time->graphs->roads();
  const auto shown = [&](Ticks time, std::size_t stop) {
    return roads.calendar().time_of(departure + std::chrono::round<std::chrono::seconds>(TickDuration(time)),
                                    roads.map().zones.of(drive.stops[stop].segment));
  };
  for (std::size_t i = 0; i < legs.size(); ++i) {
    route.legs[i].departure = shown(legs[i].start, legs[i].first_stop);
    route.legs[i].arrival = shown(legs[i].end, legs[i].last_stop);
  }
  return route;
}

}  // namespace waymark
