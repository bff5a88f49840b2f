#pragma once

#include <vector>

#include "engine/guidance/leg_path.h"
#include "engine/routing/routing_graph.h"

namespace waymark {

// No alternative takes more than this many times the best's duration.
inline constexpr double kMostStretch = 1.3;

// Up to `count` other paths between the stops, lightest first. Each is the lightest through some vertex, and differs
// enough from `best` and the others, is not much slower, and has no detour that a driver would see through.
// `best` must have had `find_turns`, as the results have.
std::vector<LegPath> find_alternatives(const RoutingGraph& graph, const Snap& start, const Snap& end,
                                       const LegPath& best, std::size_t count);

}  // namespace waymark
