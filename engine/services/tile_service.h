#pragma once

#include <vector>

#include "engine/routing/routing_graph.h"
#include "waymark/tile.h"

namespace waymark {

std::vector<TileRoad> draw_tile(const RoutingGraph& graph, const TileRequest& request);

}  // namespace waymark
