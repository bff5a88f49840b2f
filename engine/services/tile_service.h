#pragma once

#include <vector>

#include "engine/routing/routing_graph.h"
#include "waymark/tile.h"

namespace waymark {

// `fed` are the live speeds alone, without the events.
std::vector<TileRoad> draw_tile(const RoutingGraph& graph, const StretchMap& fed, const TileRequest& request);

}  // namespace waymark
