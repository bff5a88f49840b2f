#include "engine/services/flow_service.h"

#include <array>

#include "engine/guidance/crossing.h"
#include "engine/services/itinerary.h"
#include "engine/services/waypoints.h"
#include "engine/view/exact_weights.h"

namespace waymark {
namespace {

FlowTree flow_towards(const View& view, const Snap& end) {
  const std::vector<Seed> targets = seeds_of(arrivals(view.roads(), end));
  return {view.roads(), targets, ExactWeights(view, Direction::kBackward, targets).all()};
}

Flow::Turn turn_between(const ProfileData& profile, const Travel& before, const Travel& after) {
  const Shapes& shapes = profile.shapes();
  return {shapes.start_of(after.arc).degrees(),
          to_metres(before.to - before.from),
          whole_degrees(heading_at(shapes, before.arc, before.to)),
          whole_degrees(heading_from(shapes, after.arc, 0)),
          profile.osm_ids().ways[segment_of(after.arc)],
          std::string(shapes.label(after.arc).name)};
}

}  // namespace

PreparedFlows::PreparedFlows(Context context, const DestinationRequest& request)
    : context_(std::move(context)),
      view_(*context_.view),
      snapping_(request.snapping),
      detail_(Detail::of(request)),
      end_(snap_one(context_, request.destination, snapping_)),
      destination_(to_waypoint(view_.profile(), end_)),
      tree_(flow_towards(view_, end_)) {}

std::optional<Flow> PreparedFlows::at(const Point& vehicle) const {
  const std::array stops = {snap_one(context_, vehicle, snapping_), end_};
  const auto drives = plan_itinerary(view_.roads(), stops, {},
                                     [&](Seeds sources, Seeds /*targets*/) { return tree_.path(sources, 1); });
  if (!drives) return std::nullopt;
  const ProfileData& profile = view_.profile();
  const auto& [cost, travels, head] = drives->front();
  Flow flow = {to_waypoint(profile, stops.front()), to_seconds(cost.duration), to_metres(cost.distance),
               profile.network().reported(cost.weight)};
  if (!travels.empty()) flow.bearing = whole_degrees(heading_from(profile.shapes(), travels[0].arc, travels[0].from));
  if (travels.size() > 1) flow.turn = turn_between(profile, travels[0], travels[1]);
  return flow;
}

std::optional<Route> PreparedFlows::route_from(const Point& vehicle) const {
  const std::array stops = {snap_one(context_, vehicle, snapping_), end_};
  auto drives = plan_itinerary(
      view_.roads(), stops, {.with_turns = detail_.steps},
      [&](Seeds sources, Seeds /*targets*/) { return tree_.path(sources, detail_.needs_travels() ? SIZE_MAX : 0); });
  if (!drives) return std::nullopt;
  Route route = assemble_route(view_, stops, std::move(*drives), {}, detail_);
  route.stats = context_.stamped({});
  return route;
}

}  // namespace waymark
