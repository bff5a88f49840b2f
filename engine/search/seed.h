#pragma once

#include <algorithm>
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

// The position of the cheapest seed whose vertex `is_wanted`.
template <class IsWanted>
std::size_t cheapest_seed(Seeds seeds, const IsWanted& is_wanted) {
  const auto cost = [&](const Seed& seed) { return is_wanted(seed.vertex) ? seed.cost : kUnreachable; };
  return static_cast<std::size_t>(std::ranges::min_element(seeds, {}, cost) - seeds.begin());
}

// Lower bounds on the weights between a vertex and a query's seeds.
struct Bounds {
  Weight from_sources;
  Weight to_targets;
};

}  // namespace waymark
