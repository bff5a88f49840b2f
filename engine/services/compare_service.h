#pragma once

#include "engine/routing/routing_graph.h"
#include "waymark/compare.h"

namespace waymark {

Comparison compare_algorithms(const RoutingGraph& graph, const CompareRequest& request);

}  // namespace waymark
