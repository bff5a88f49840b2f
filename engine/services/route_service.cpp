#include "engine/services/route_service.h"

#include "engine/services/leg_shape.h"
#include "engine/services/simplify.h"
#include "engine/services/waypoints.h"
#include "waymark/error.h"

namespace waymark {
namespace {

std::vector<Coordinate> overview_of(const Shapes& shapes, std::span<const LegPath> legs, std::span<const Snap> stops,
                                    Overview overview) {
  constexpr std::size_t kTypicalPointsPerArc = 6;
  std::vector<Coordinate> line = {stops.front().location};
  std::vector<std::size_t> stop_positions = {0};
  line.reserve(legs.front().arcs.size() * kTypicalPointsPerArc);
  for (std::size_t i = 0; i < legs.size(); ++i) {
    append_inner_points(shapes, legs[i], line);
    stop_positions.push_back(line.size());
    line.push_back(stops[i + 1].location);
  }
  if (overview == Overview::kSimplified) return simplify_for_overview(line, stop_positions);
  return line;
}

}  // namespace

std::optional<Route> find_route(const View& view, const RouteRequest& request, const Workers& workers) {
  const ProfileData& profile = view.profile();
  if (request.points.size() < 2)
    throw Error(ErrorCode::kInvalidOptions, "Number of coordinates needs to be at least two.");
  const std::vector<Snap> stops = snap_all(view, request.points, request.snapping, workers);
  Pathfinder pathfinder(view, request.algorithm.value_or(Algorithm::kCh));
  const auto legs =
      plan_itinerary(view.roads(), pathfinder, stops,
                     {.continue_straight = request.continue_straight.value_or(profile.settings().continue_straight),
                      .with_arcs = request.annotations || request.breakdown || request.overview != Overview::kNone});
  if (!legs) return std::nullopt;

  Route route;
  route.stats = pathfinder.stats();
  for (const Snap& stop : stops) route.waypoints.push_back(to_waypoint(profile, stop));
  for (std::size_t i = 0; i < legs->size(); ++i) {
    const Cost cost = (*legs)[i].cost;
    Leg leg = {to_seconds(cost.duration), to_metres(cost.distance), profile.network().reported(cost.weight), {}};
    if (request.annotations) leg.pieces = leg_pieces(view, (*legs)[i], stops[i]);
    route.duration_s += leg.duration_s;
    route.distance_m += leg.distance_m;
    route.weight += leg.weight;
    route.legs.push_back(std::move(leg));
  }
  route.weight_is_distance = profile.network().weighs_distance != 0;
  if (request.breakdown) route.breakdown = break_down(profile.network(), *legs);
  if (request.overview != Overview::kNone)
    route.geometry = overview_of(profile.shapes(), *legs, stops, request.overview);
  return route;
}

}  // namespace waymark
