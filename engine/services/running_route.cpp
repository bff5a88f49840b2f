#include "engine/services/running_route.h"

#include <algorithm>

#include "engine/services/alternatives.h"
#include "engine/services/running_planner.h"

namespace waymark {
namespace {

// Those that the best case offers, as far as they are legal and worth it at that time.
std::vector<LegPath> running_alternatives(RunningPathfinder& pathfinder, const Drive& drive, std::size_t count) {
  const Weighting& best_case = pathfinder.bound().weighting();
  const LegPath& best = drive.leg_paths.front();
  if (best.traversals.empty()) return {};
  LegPath at_best = best;
  find_turns(best_case, at_best);
  at_best.traversals.front().turn = best.traversals.front().turn;
  at_best.cost = cost_of(best_case, at_best.traversals);

  std::vector<LegPath> others = find_alternatives(pathfinder.bound(), drive.stops[0], drive.stops[1], at_best, count);
  for (LegPath& other : others) other.cost = pathfinder.clock().replay(other, to_ticks(drive.departure));
  std::erase_if(others, [&](const LegPath& other) {
    return other.cost.weight - best.cost.weight >= best_case.entry_penalty().weight / 2 ||
           other.cost.duration > kMostStretch * best.cost.duration;
  });
  std::ranges::sort(others, {}, &LegPath::cost);
  return others;
}

}  // namespace

std::optional<Route> find_running_route(const Context& context, const RouteRequest& request, SearchStats& stats) {
  RunningPlanner planner(context, stats.algorithm, request.snapping);
  const std::optional<Drive> drive = planner.plan(
      planner.locate(request.points),
      {.continue_straight = continues_straight(context, request.continue_straight), .waypoints = request.waypoints});
  add_stats(stats, planner.stats());
  if (!drive) return std::nullopt;

  const auto route_along = [&](const Drive& each) {
    return route_of(context, each, request.points, request.waypoints, Detail::of(context, request));
  };
  Route route = route_along(*drive);
  if (request.alternatives == 0 || request.points.size() > 2) return route;
  for (LegPath& other : running_alternatives(planner.pathfinder_after(0, drive->stops), *drive, request.alternatives)) {
    const Ticks arrival = to_ticks(drive->departure) + other.cost.duration;
    if (!context.time.value().is_arrival || arrival <= to_ticks(context.time.value().instant))
      route.alternatives.push_back(route_along({drive->stops, {std::move(other)}, drive->rules, drive->departure}));
  }
  return route;
}

}  // namespace waymark
