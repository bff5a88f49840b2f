#pragma once

#include "engine/routing/routing_graph.h"

namespace waymark {

// The least cost between the seeds and every vertex, by one sweep up the hierarchy and one down.
// Forwards the costs are from the seeds, backwards to them.
IdArray<VertexId, Cost> costs_of_all(const RoutingGraph& graph, Direction direction, Seeds seeds);

}  // namespace waymark
