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

std::optional<RequestTime> resolve_time(const TimeWish& wish, const Timing& of_preset, const ResolvedVehicle& vehicle,
                                        GraphProvider& graphs, Instant now) {
  const auto& [depart_at, arrive_by, clock] = wish.timing;
  if (depart_at && arrive_by) throw Error(ErrorCode::kInvalidOptions, "Give depart_at or arrive_by, not both.");
  if (arrive_by && !wish.end)
    throw Error(ErrorCode::kInvalidOptions, "Only a route, or an isochrone in reverse, takes arrive_by.");
  const std::optional<Time>& time = arrive_by ? arrive_by : depart_at ? depart_at : of_preset.depart_at;
  if (!time && clock) throw Error(ErrorCode::kInvalidOptions, "A clock needs a time: give depart_at or arrive_by.");
  if (!time) return std::nullopt;

  const ProfileData& profile = *vehicle.profile;
  const TimedMap& map = profile.timed_map();
  auto [outlook, traffic_version, stored] = graphs.prospect(profile);
  Calendar calendar = map.calendar.suited_to(*time);
  const Instant instant = calendar.instant_of(*time, zone_at(*stored, arrive_by ? wish.end : wish.start), now);
  TimedRoads roads(map, std::move(outlook), std::move(calendar),
                   {vehicle.size, vehicle.key.kind ? vehicle.key.kind->excluded : 0}, now);
  if (!roads.calendar().knows_instants() && roads.need_instants(instant)) {
    throw Error(ErrorCode::kInvalidValue,
                "Events or live speeds lie near that time, so it needs a zone: give it an offset, or build the dataset "
                "with --timezone.");
  }
  const bool runs = wish.can_run && clock.value_or(of_preset.clock.value_or(wish.usual_clock)) == Clock::kRunning &&
                    !roads.are_still();
  return RequestTime{instant,
                     arrive_by.has_value(),
                     runs,
                     wish.begins_frozen,
                     std::make_shared<TimedGraphs>(graphs, vehicle, std::move(roads)),
                     traffic_version};
}

}  // namespace waymark
