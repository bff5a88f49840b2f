#include "engine/runtime/request_time.h"

#include "engine/base/geo.h"
#include "engine/routing/timed_graphs.h"
#include "waymark/error.h"

namespace waymark {
namespace {

std::optional<Coordinate> first_of(std::span<const Point> points) {
  return points.empty() ? std::nullopt : std::optional(points.front().location);
}

// That of the nearest road.
ZoneId zone_at(const RoutingGraph& graph, std::optional<Coordinate> place) {
  const RoadZones& zones = graph.profile().timed_map().zones;
  if (zones.zones.empty() || !place || !is_on_earth(*place)) return {};
  const std::vector<Snap> nearest = graph.nearest(*place, Snapping::kAny, 1);
  return nearest.empty() ? ZoneId{} : zones.of(nearest.front().segment);
}

std::optional<Time> time_asked(const TimeWish& wish, const Timing& of_preset) {
  const auto& [depart_at, arrive_by, clock] = wish.timing;
  if (depart_at && arrive_by) throw Error(ErrorCode::kInvalidOptions, "Give depart_at or arrive_by, not both.");
  if (arrive_by && !wish.end)
    throw Error(ErrorCode::kInvalidOptions, "Only a route, or an isochrone in reverse, takes arrive_by.");
  if (depart_at || arrive_by) return depart_at ? depart_at : arrive_by;
  if (clock && !of_preset.depart_at)
    throw Error(ErrorCode::kInvalidOptions, "A clock needs a time: give depart_at or arrive_by.");
  return wish.takes_time ? of_preset.depart_at : std::nullopt;
}

std::optional<Reading> reading_without_time(const TimeWish& wish, const ResolvedVehicle& vehicle,
                                            const TimedRoads& roads, Instant now) {
  constexpr std::chrono::hours kRecent(1);
  const bool has_traffic = !roads.outlook().plans.empty() || !roads.outlook().speeds.empty();
  if (has_traffic && wish.trace_end &&
      *wish.trace_end < static_cast<double>((now - kRecent).time_since_epoch().count()))
    return Reading::kBare;
  if (vehicle.speeds == SpeedBasis::kFree) return std::nullopt;
  if (roads.map().speeds.on_arcs.empty())
    throw Error(ErrorCode::kInvalidValue,
                "This profile has no typical speeds to average: build the dataset with --speeds.");
  return Reading::kWeekday;
}

}  // namespace

TimeWish wish_of(const RouteRequest& request) {
  return {request.timing, first_of(request.points),
          request.points.empty() ? Coordinate() : request.points.back().location};
}

TimeWish wish_of(const TableRequest& request) {
  const bool has_source = !request.sources.empty() && request.sources.front() < request.points.size();
  return {request.timing,
          first_of(std::span(request.points).subspan(has_source ? request.sources.front() : 0)),
          {},
          Clock::kFrozen,
          true};
}

TimeWish wish_of(const CostOracleRequest& request) {
  return {request.timing, first_of(request.points), {}, Clock::kFrozen, true};
}

TimeWish wish_of(const TripRequest& request) {
  return {request.timing, first_of(request.points), {}, Clock::kRunning, true};
}

// Trips that leave all places at once each have a clock of their own, which one search cannot follow.
TimeWish wish_of(const IsochroneRequest& request) {
  if (!request.reverse) return {request.timing, request.point.location};
  if (request.timing.arrive_by) return {request.timing, {}, request.point.location};
  if (request.timing.clock == Clock::kRunning)
    throw Error(ErrorCode::kInvalidOptions, "With a running clock, an isochrone in reverse needs arrive_by.");
  return {.timing = request.timing, .start = request.point.location, .can_run = false};
}

TimeWish wish_of(const NearestRequest& request) {
  return {.timing = request.timing, .start = request.point.location, .can_run = false};
}

TimeWish wish_of(const CompareRequest& request) { return {request.timing}; }

TimeWish wish_of(const MatchRequest& request) {
  const bool has_dates = !request.timestamps_s.empty() && is_date(request.timestamps_s.back());
  return {.takes_time = false, .trace_end = has_dates ? std::optional(request.timestamps_s.back()) : std::nullopt};
}

Period TimePlan::period() const {
  return reading == Reading::kBestCase || reading == Reading::kBare ? Period::all_time() : Period::at(instant);
}

TimePlan plan_time(const TimeWish& wish, const Timing& of_preset, const ResolvedVehicle& vehicle, GraphProvider& graphs,
                   Instant now) {
  const std::optional<Time> time = time_asked(wish, of_preset);
  if (!time && !wish.trace_end && vehicle.speeds == SpeedBasis::kFree) return {};

  const ProfileData& profile = *vehicle.profile;
  const TimedMap& map = profile.timed_map();
  auto [outlook, traffic_version, stored] = graphs.prospect(vehicle);
  TimePlan plan = {.instant = now, .traffic_version = traffic_version};
  plan.graphs = std::make_shared<TimedGraphs>(
      graphs, vehicle,
      TimedRoads(map, std::move(outlook), map.calendar.suited_to(time.value_or(Time())),
                 {vehicle.size, vehicle.key.kind ? vehicle.key.kind->excluded : 0}, vehicle.key.zones, now));
  const TimedRoads& roads = plan.graphs->roads();
  if (!time) {
    plan.reading = reading_without_time(wish, vehicle, roads, now);
    return plan;
  }

  const bool is_arrival = wish.timing.arrive_by.has_value();
  plan.instant = roads.calendar().instant_of(*time, zone_at(*stored, is_arrival ? wish.end : wish.start), now);
  if (!roads.calendar().knows_instants() && roads.need_instants(plan.instant)) {
    throw Error(ErrorCode::kInvalidValue,
                "Events or live speeds lie near that time, so it needs a zone: give it an offset, or build the dataset "
                "with --timezone.");
  }
  const bool runs = wish.can_run &&
                    wish.timing.clock.value_or(of_preset.clock.value_or(wish.usual_clock)) == Clock::kRunning &&
                    !roads.are_still();
  plan.time = {plan.instant, is_arrival, runs, plan.graphs};
  if (!roads.are_still()) plan.reading = runs && !wish.begins_frozen ? Reading::kBestCase : Reading::kFrozen;
  return plan;
}

}  // namespace waymark
