#pragma once

#include "engine/search/graph_query.h"

namespace waymark {

// How Dijkstra and A* go on from a vertex. `estimate` bounds the weight to the targets from below.
template <class Estimate = NoPotential>
struct AlongEdges {
  const Graph& graph;
  Estimate estimate{};

  Weight potential(VertexId vertex) const { return estimate(vertex); }
  void relax(GraphSearch& tree, VertexId tail) const { tree.relax(tail, graph[tail], estimate); }
};

// Grows the tree from the sources, by a `way` that has the members of AlongEdges. Calls `on_settle(vertex, direction)`
// as it goes. Returns false if it has only paused.
template <class Way, class OnSettle>
bool search_from_one_end(GraphQuery& query, const Way& way, const OnSettle& on_settle) {
  query.plant([&](VertexId vertex) { return way.potential(vertex); }, NoPotential{});
  GraphSearch& tree = query.tree(Direction::kForward);
  const Seeds targets = query.targets();
  for (std::uint64_t allowed = query.allowance(); !tree.done() && tree.min_key() < query.weight(); --allowed) {
    if (allowed == 0) return false;
    const VertexId vertex = tree.pop();
    on_settle(vertex, Direction::kForward);
    // Looking through the few targets is cheaper than a second label for every settled vertex.
    if (std::ranges::find(targets, vertex, &Seed::vertex) != targets.end()) query.meet(vertex, Direction::kForward);
    way.relax(tree, vertex);
  }
  return true;
}

}  // namespace waymark
