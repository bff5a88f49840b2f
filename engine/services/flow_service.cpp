#include "engine/services/flow_service.h"

#include <array>

#include "engine/guidance/crossing.h"
#include "engine/routing/phast.h"
#include "engine/services/itinerary.h"
#include "engine/services/waypoints.h"

namespace waymark {
namespace {

FlowTree flow_towards(const RoutingGraph& graph, const Snap& end) {
  const std::vector<Seed> targets = seeds_of(arrivals(graph.weighting(), end));
  const IdArray<VertexId, Cost> costs = costs_of_all(graph, Direction::kBackward, targets);
  IdArray<VertexId, Weight> weights(costs.size());
  std::ranges::transform(costs, weights.begin(), &Cost::weight);
  return {graph.weighting(), targets, weights};
}

Flow::Turn turn_between(const ProfileData& profile, const Traversal& before, const Traversal& after) {
  const Shapes& shapes = profile.shapes();
  return {shapes.start_of(after.arc).degrees(),
          to_metres(before.to - before.from),
          whole_degrees(heading_at(shapes, before.arc, before.to)),
          whole_degrees(heading_from(shapes, after.arc, 0)),
          profile.shapes().way_id(segment_of(after.arc)),
          std::string(shapes.label(after.arc).name)};
}

}  // namespace

PreparedFlows::PreparedFlows(const Context& context, const DestinationRequest& request)
    : end_(snap_one(context, request.destination, request.snapping)),
      context_(context.with(context.pass_at(end_.location))),
      graph_(*context_.graph),
      snapping_(request.snapping),
      detail_(Detail::of(context_, request)),
      destination_(to_waypoint(graph_.profile(), end_)),
      tree_(flow_towards(graph_, end_)) {}

std::optional<Flow> PreparedFlows::at(const Point& vehicle) const {
  const std::array stops = {snap_vehicle(context_, vehicle, snapping_), end_};
  const auto leg_paths = plan_itinerary(graph_.weighting(), stops, {},
                                        [&](const Itinerary& asked) { return tree_.path(asked.sources(), 1); });
  if (!leg_paths) return std::nullopt;
  const ProfileData& profile = graph_.profile();
  const auto& [cost, traversals, head] = leg_paths->front();
  Flow flow = {to_waypoint(profile, stops.front()), to_seconds(cost.duration), to_metres(cost.distance),
               profile.network().reported(cost.weight)};
  if (!traversals.empty())
    flow.bearing = whole_degrees(heading_from(profile.shapes(), traversals[0].arc, traversals[0].from));
  if (traversals.size() > 1) flow.turn = turn_between(profile, traversals[0], traversals[1]);
  return flow;
}

std::optional<Route> PreparedFlows::route_from(const Point& vehicle) const {
  const std::array stops = {snap_vehicle(context_, vehicle, snapping_), end_};
  auto leg_paths = plan_itinerary(
      graph_.weighting(), stops, {.with_turns = detail_.steps},
      [&](const Itinerary& asked) { return tree_.path(asked.sources(), detail_.needs_traversals() ? SIZE_MAX : 0); });
  if (!leg_paths) return std::nullopt;
  Route route = assemble_route(graph_, stops, std::move(*leg_paths), {}, detail_);
  route.stats = context_.stamped({});
  return route;
}

}  // namespace waymark
