#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/routing/routing_graph.h"
#include "engine/store/store.h"

namespace waymark {

struct RouteSample {
  std::size_t sources;
  std::size_t ch_targets;     // For each source.
  std::size_t other_targets;  // The same for the other algorithms, which search much of the graph.
};

// Checks routes between seeded random vertices against Dijkstra, and returns how many. Throws kBadDataset.
std::uint64_t check_routes(const StoreReader& store, const RoutingGraph& graph, RouteSample sample);

}  // namespace waymark
