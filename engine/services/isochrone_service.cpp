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

  const RoutingGraph& graph = *context.graph;
  Context at_origin = context;
  std::optional<RunningClock> clock;
  SpreadClock spread_clock;
  if (const std::optional<RequestTime>& time = context.time; time && time->runs) {
    at_origin.graph = time->graphs->get(Period::at(time->instant), Reading::kWorstCase, context.meter());
    spread_clock = {&clock.emplace(time->graphs->roads(), graph.weighting()), to_ticks(time->instant)};
  }
  const Snap origin = snap_one(at_origin, request.point, request.snapping);
  SearchStats stats = context.stamped({.algorithm = Algorithm::kDijkstra});
  const Raster raster =
      rasterize(graph, origin.location,
                spread_from(graph, origin, request.reverse ? Direction::kBackward : Direction::kForward,
                            {request.seconds.empty(), std::ranges::max(limits)}, spread_clock, context.meter(), stats));
  Isochrone isochrone = {to_waypoint(graph.profile(), origin), std::vector<Contour>(limits.size()), stats};
  context.workers().for_blocks(limits.size(), 1, [&](std::size_t i, std::size_t /*end*/) {
    context.meter().check_in();
    // A stroke that ends on the limit must not be lost to rounding.
    isochrone.contours[i] = {limits[i],
                             outlines_of(raster, static_cast<float>(std::min(limits[i], 1e30) * (1 + 1e-6)))};
  });
  return isochrone;
}

}  // namespace waymark
