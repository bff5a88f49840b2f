#include "engine/services/isochrone_service.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/request_limits.h"
#include "engine/contours/outlines.h"
#include "engine/contours/spread.h"
#include "engine/routing/timed_graphs.h"
#include "engine/services/waypoints.h"
#include "waymark/error.h"

namespace waymark {

Isochrone find_isochrone(const Context& context, const IsochroneRequest& request) {
  if (request.seconds.empty() == request.meters.empty())
    throw Error(ErrorCode::kInvalidOptions, "An isochrone needs either seconds or meters.");
  const std::vector<double>& limits = request.seconds.empty() ? request.meters : request.seconds;
  if (limits.size() > kMostContours)
    throw Error(ErrorCode::kTooBig, fmt::format("An isochrone has at most {} contours.", kMostContours));
  if (!std::ranges::all_of(limits, [](double limit) { return std::isfinite(limit) && limit > 0; }))
    throw Error(ErrorCode::kInvalidOptions, "An isochrone's seconds or meters must be above 0.");

  Context at_origin = context;
  if (context.clock_runs())
    at_origin.graph =
        context.time->graphs->get(Period::at(context.time->instant), Reading::kWorstCase, context.meter());
  const Snap origin = snap_one(at_origin, request.point, request.snapping);
  const Context own = context.with(context.pass_at(origin.location));
  const RoutingGraph& graph = *own.graph;
  Isochrone isochrone = {to_waypoint(graph.profile(), origin), std::vector<Contour>(limits.size()),
                         context.stamped({.algorithm = Algorithm::kDijkstra})};
  std::vector<SearchStats> efforts(limits.size());
  // Each has a search and a grid of its own, so it is the same whatever others are asked for.
  context.workers().for_blocks(limits.size(), 1, [&](std::size_t i, std::size_t /*end*/) {
    context.meter().check_in();
    std::optional<RunningClock> clock;
    SpreadClock time;
    if (own.clock_runs())
      time = {&clock.emplace(own.time->graphs->roads(), graph.weighting()), to_ticks(own.time->instant)};
    const Reach reach = spread_from(graph, origin, request.reverse ? Direction::kBackward : Direction::kForward,
                                    {request.seconds.empty(), limits[i]}, time, context.meter(), efforts[i]);
    isochrone.contours[i] = {limits[i], outlines_of(rasterize(graph, origin.location, reach))};
  });
  for (const SearchStats& effort : efforts) add_stats(isochrone.stats, effort);
  return isochrone;
}

}  // namespace waymark
