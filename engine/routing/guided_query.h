#pragma once

#include <functional>
#include <memory>

#include "engine/routing/routing_graph.h"

namespace waymark {

// Finds the lightest paths of a weighting with preferences, by A* over costs that are worked out on demand. `guide` is
// the same without any. All arguments must outlive the query.
std::unique_ptr<PathQuery> guided_query(const Weighting& weighting, const RoutingGraph& guide, Meter meter,
                                        const std::function<void(std::uint64_t)>& on_search);

}  // namespace waymark
