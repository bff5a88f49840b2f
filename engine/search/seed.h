#pragma once

#include <span>

#include "engine/base/cost.h"
#include "engine/graph/graph.h"

namespace waymark {

// A vertex where a search may start or end, and the cost of the trip's part before or after it.
struct Seed {
  VertexId vertex;
  Cost cost;
};

using Seeds = std::span<const Seed>;

// Lower bounds on the weights between a vertex and a query's seeds.
struct Bounds {
  Weight from_sources;
  Weight to_targets;
};

}  // namespace waymark
