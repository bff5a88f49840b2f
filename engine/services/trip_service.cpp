#include "engine/services/trip_service.h"

#include <fmt/format.h>

#include "engine/routing/pathfinder.h"
#include "engine/services/itinerary.h"
#include "engine/services/posed_stops.h"
#include "engine/services/route_assembly.h"
#include "engine/services/running_planner.h"
#include "engine/services/table_service.h"
#include "engine/services/waypoints.h"
#include "engine/tour/posed_tour.h"
#include "waymark/error.h"

namespace waymark {
namespace {

constexpr std::size_t kMostStops = 10'000;

// The first is more than any tour of real legs costs, and the second more than any of those with some of the first.
constexpr std::int64_t kNoLegCost = std::int64_t{1} << 40U;
constexpr std::int64_t kWrongEndCost = std::int64_t{1} << 56U;

// A trip with ends is a round trip through one more stop, which only they are next to.
bool has_ends(const TripRequest& request) {
  return !request.roundtrip || (request.starts_at_first && request.ends_at_last);
}

bool drives_on(const TripRequest& request) { return request.continue_straight.value_or(false); }

TourCosts costs_for(const Context& context, const TripRequest& request) {
  const std::size_t count = request.points.size();
  const std::size_t size = count + (has_ends(request) ? 1 : 0);
  const bool by_distance = context.graph->weighting().network().weighs_distance != 0;
  TourCosts costs = {size, std::vector<std::int64_t>(size * size)};
  Context frozen = context;
  frozen.time.reset();
  const PreparedTable table(
      std::move(frozen),
      {.points = request.points, .snapping = request.snapping, .continue_straight = request.continue_straight});
  table.compute(0, count, by_distance ? Measures::kDistances : Measures::kDurations, [&](const TableRow& row) {
    std::ranges::transform(
        by_distance ? row.distances_m : row.durations_s, &costs.cells[row.index * size],
        [](double cell) { return std::isfinite(cell) ? std::llround(cell * kTicksPerSecond) : kNoLegCost; });
  });
  for (std::size_t stop = 0; stop < count && has_ends(request); ++stop) {
    costs.cells[count * size + stop] = request.starts_at_first && stop != 0 ? kWrongEndCost : 0;
    costs.cells[stop * size + count] = request.ends_at_last && stop != count - 1 ? kWrongEndCost : 0;
  }
  return costs;
}

std::vector<std::size_t> order_by_table(const Context& context, const TripRequest& request) {
  const std::size_t count = request.points.size();
  const TourCosts costs = costs_for(context, request);
  Tour tour = costs.size <= kLargestExactTour ? exact_tour(costs) : good_tour(costs, context.meter());
  if (!has_ends(request)) {
    if (request.ends_at_last) std::ranges::rotate(tour, std::ranges::find(tour, count - 1));
    return tour;
  }
  std::ranges::rotate(tour, std::ranges::find(tour, count));
  tour.erase(tour.begin());
  // A local search has all but certainly done this.
  if (request.starts_at_first) std::iter_swap(tour.begin(), std::ranges::find(tour, 0));
  if (request.ends_at_last) std::iter_swap(tour.rbegin(), std::ranges::find(tour, count - 1));
  return tour;
}

// Whether a vehicle that may turn round can leave the stop in every way, however it came.
bool is_plain_stop(const Weighting& weighting, const Snap& stop) {
  const JunctionId junction = junction_under(weighting.network(), stop);
  return (junction == kNone<JunctionId> || weighting.network().exits[junction].size() == 1) &&
         poses(weighting, stop).size() == end_positions(weighting, stop).size();
}

PosedTrip posed_trip(const Context& context, const TripRequest& request, std::span<const Snap> stops) {
  const Weighting& weighting = context.graph->weighting();
  PosedStops posed(weighting, stops);
  SearchStats stats;
  const CostTable table(*context.graph, posed.ends, drives_on(request) ? Leeway::kTurnRoundIfStuck : Leeway::kTurnRound,
                        stats);
  for (const Snap& stop : stops) posed.ends.push_back({stop});
  PosedTrip trip = {.first_pose = std::move(posed.first_end),
                    .most_behind = drives_on(request) ? last_resort(weighting).weight / 2 : kInfinity,
                    .keeps_first = request.roundtrip || request.starts_at_first,
                    .keeps_last = request.ends_at_last && has_ends(request),
                    .returns = request.roundtrip};
  for (const Cost cost : table.cells(posed.ends, context.meter()))
    trip.legs.push_back({cost.weight, weighting.network().weighs_distance != 0 ? cost.distance : cost.duration});
  return trip;
}

// A table's cells know nothing of the turn that joins two of them at a stop.
std::vector<std::size_t> order_for(const Context& context, const TripRequest& request, std::span<const Snap> stops) {
  Tour order = order_by_table(context, request);
  const auto is_plain = [&](const Snap& stop) { return is_plain_stop(context.graph->weighting(), stop); };
  if (stops.size() >= kLargestExactTour || (!drives_on(request) && std::ranges::all_of(stops, is_plain))) return order;
  // The poses' table has one graph for all its cells.
  const Pass pass = context.pass_at(stops.front().location);
  if (std::ranges::any_of(stops, [&](const Snap& stop) { return context.pass_at(stop.location) != pass; }))
    return order;
  return best_posed_tour(posed_trip(context.with(pass), request, stops), std::move(order), context.meter());
}

std::optional<Route> route_through(const Context& context, const TripRequest& request, std::span<const Snap> snaps,
                                   std::span<const std::size_t> visits) {
  const Detail detail = Detail::of(context, request);
  std::vector<Snap> stops = picked(snaps, visits);
  TripContexts contexts(context);
  const RoutingGraph& graph = *context.graph;
  const std::vector<LegRules> rules = rules_of_legs(contexts, stops);
  Pathfinder pathfinder(graph, Algorithm::kCh, context.meter());
  auto leg_paths = plan_itinerary(graph.weighting(), stops,
                                  {.continue_straight = drives_on(request), .with_turns = detail.steps, .legs = rules},
                                  [&](const Itinerary& itinerary) {
                                    pathfinder.set_graph(*contexts.after(itinerary.last_stop(), stops).graph);
                                    return pathfinder.search(itinerary.sources(), itinerary.targets()) < kInfinity
                                               ? std::optional(pathfinder.path(needs_arcs(context, detail)))
                                               : std::nullopt;
                                  });
  if (!leg_paths) return std::nullopt;
  Route route = route_of(context, {std::move(stops), std::move(*leg_paths), rules},
                         picked<Point>(request.points, visits), {}, detail);
  route.stats = context.stamped(pathfinder.stats());
  return route;
}

std::optional<Route> running_route_through(const Context& context, const TripRequest& request,
                                           std::span<const std::size_t> visits) {
  RunningPlanner planner(context, Algorithm::kCh, request.snapping);
  std::optional<Drive> drive = planner.plan(picked<TimedPoint>(planner.locate(request.points), visits),
                                            {.continue_straight = drives_on(request)});
  if (!drive) return std::nullopt;
  Route route =
      route_of(context, std::move(*drive), picked<Point>(request.points, visits), {}, Detail::of(context, request));
  route.stats = context.stamped(planner.stats());
  return route;
}

}  // namespace

std::optional<Trip> find_trip(const Context& context, const TripRequest& request) {
  require_two_points(request.points);
  if (request.points.size() > kMostStops)
    throw Error(ErrorCode::kTooBig, fmt::format("A trip has at most {} stops.", kMostStops));
  // A stop's road may open only after the departure, so with a running clock its radius binds the route alone.
  TripRequest for_order = request;
  for (Point& point : for_order.points) point.radius_m = context.clock_runs() ? std::nullopt : point.radius_m;
  const std::vector<Snap> snaps = snap_all(context, for_order.points, request.snapping);
  Trip trip = {order_for(context, for_order, snaps)};
  std::vector<std::size_t> visits = trip.order;
  if (request.roundtrip) visits.push_back(visits.front());
  std::optional<Route> route = context.clock_runs() ? running_route_through(context, request, visits)
                                                    : route_through(context, request, snaps, visits);
  if (!route) return std::nullopt;
  trip.route = std::move(*route);
  return trip;
}

}  // namespace waymark
