#include "engine/services/trip_service.h"

#include <fmt/format.h>

#include "engine/routing/pathfinder.h"
#include "engine/services/itinerary.h"
#include "engine/services/route_assembly.h"
#include "engine/services/table_service.h"
#include "engine/services/waypoints.h"
#include "engine/tour/tour.h"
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

TourCosts costs_for(const Context& context, const TripRequest& request) {
  const std::size_t count = request.points.size();
  const std::size_t size = count + (has_ends(request) ? 1 : 0);
  const bool by_distance = context.graph->weighting().network().weighs_distance != 0;
  TourCosts costs = {size, std::vector<std::int64_t>(size * size)};
  const PreparedTable table(context, {.points = request.points, .snapping = request.snapping});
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

std::vector<std::size_t> order_for(const Context& context, const TripRequest& request) {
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

}  // namespace

std::optional<Trip> find_trip(const Context& context, const TripRequest& request) {
  require_two_points(request.points);
  if (request.points.size() > kMostStops)
    throw Error(ErrorCode::kTooBig, fmt::format("A trip has at most {} stops.", kMostStops));
  const std::vector<Snap> snaps = snap_all(context, request.points, request.snapping);
  Trip trip = {order_for(context, request)};
  std::vector<Snap> stops;
  stops.reserve(trip.order.size() + 1);
  for (const std::size_t point : trip.order) stops.push_back(snaps[point]);
  if (request.roundtrip) stops.push_back(stops.front());

  const RoutingGraph& graph = *context.graph;
  const Detail detail = Detail::of(request);
  Pathfinder pathfinder(graph, Algorithm::kCh, context.meter());
  auto leg_paths =
      plan_itinerary(graph.weighting(), stops, {.with_turns = detail.steps}, [&](Seeds sources, Seeds targets) {
        return pathfinder.search(sources, targets) < kInfinity
                   ? std::optional(pathfinder.path(detail.needs_traversals()))
                   : std::nullopt;
      });
  if (!leg_paths) return std::nullopt;
  trip.route = assemble_route(graph, stops, std::move(*leg_paths), {}, detail);
  trip.route.stats = context.stamped(pathfinder.stats());
  return trip;
}

}  // namespace waymark
