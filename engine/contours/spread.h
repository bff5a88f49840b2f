#pragma once

#include "engine/contours/strokes.h"
#include "engine/routing/routing_graph.h"
#include "engine/search/meter.h"

namespace waymark {

// All that routes from `origin` reach within the limit, or backwards, all from where they reach it. Routes are the
// lightest ones, as everywhere, so a place is in if a table says so. Ferries are crossed, but left out.
// With a clock, `graph` is its bound.
Reach spread_from(const RoutingGraph& graph, const Snap& origin, Direction direction, SpreadLimit limit,
                  SpreadClock time, Meter meter, SearchStats& stats);

}  // namespace waymark
