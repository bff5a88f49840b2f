#pragma once

#include <span>
#include <vector>

#include "engine/guidance/leg_path.h"
#include "engine/runtime/context.h"
#include "engine/services/leg_walk.h"
#include "waymark/route.h"

namespace waymark {

// How much a request wants to know of a route.
struct Detail {
  Overview overview;
  bool steps;
  bool annotations;
  bool breakdown;
  std::span<const NamedZone* const> zones;

  template <class Request>
  static Detail of(const Context& context, const Request& request) {
    return {request.overview, request.steps, request.annotations, request.breakdown, context.zones};
  }

  // Whether a path's cost alone will not do.
  bool needs_traversals() const { return overview != Overview::kNone || steps || annotations || breakdown; }
};

// Throws unless they rise from the first of `count` points to the last. None is fine too.
void check_waypoints(std::span<const std::size_t> waypoints, std::size_t count);

// There is a path between each two stops, which must have had `find_turns` if steps are wanted.
// Legs run between the `waypoints`, or all stops if there are none. Each is priced by its own of `walks`, or else by
// the graph.
Route assemble_route(const RoutingGraph& graph, std::span<const Snap> stops, std::vector<LegPath> leg_paths,
                     std::span<const std::size_t> waypoints, const Detail& detail, std::span<const LegWalk> walks = {});

}  // namespace waymark
