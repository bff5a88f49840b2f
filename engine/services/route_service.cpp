#include "engine/services/route_service.h"

#include <fmt/core.h>

#include "engine/services/alternatives.h"
#include "engine/services/itinerary.h"
#include "engine/services/route_assembly.h"
#include "engine/services/waypoints.h"
#include "waymark/error.h"

namespace waymark {
namespace {

constexpr std::size_t kMostAlternatives = 3;

}  // namespace

std::optional<Route> find_route(const Context& context, const RouteRequest& request) {
  const View& view = *context.view;
  require_two_points(request.points);
  check_waypoints(request.waypoints, request.points.size());
  if (request.alternatives > kMostAlternatives) {
    throw Error(ErrorCode::kTooBig,
                fmt::format("Requested number of alternatives is higher than current maximum ({})", kMostAlternatives));
  }
  const std::vector<Snap> stops = snap_all(context, request.points, request.snapping);
  const Detail detail = Detail::of(request);
  const bool wants_alternatives = request.alternatives > 0 && stops.size() == 2;
  Pathfinder pathfinder(view, request.algorithm.value_or(Algorithm::kCh), context.meter());
  auto drives = plan_itinerary(
      view.roads(), pathfinder, stops,
      {.continue_straight = request.continue_straight.value_or(view.profile().settings().continue_straight),
       .waypoints = request.waypoints,
       .with_travels = detail.needs_travels() || wants_alternatives,
       .with_turns = detail.steps || wants_alternatives});
  if (!drives) return std::nullopt;

  std::vector<Drive> others;
  if (wants_alternatives) others = find_alternatives(view, stops[0], stops[1], drives->front(), request.alternatives);
  Route route = assemble_route(view, stops, std::move(*drives), request.waypoints, detail);
  for (const Drive& other : others) route.alternatives.push_back(assemble_route(view, stops, {other}, {}, detail));
  route.stats = context.stamped(pathfinder.stats());
  return route;
}

}  // namespace waymark
