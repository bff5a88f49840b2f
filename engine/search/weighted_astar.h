#pragma once

#include <algorithm>
#include <cmath>

#include "engine/search/both_ends.h"

// Weighted A* trusts its potential `epsilon` times too much, and so heads for its goal greedily. The path that it finds
// is at most `epsilon` times as heavy as the lightest: no key is more than that many times the exact search's, and some
// vertex of the lightest path always waits with its least weight, so the search cannot stop at a heavier one.
namespace waymark {

inline Weight as_potential(double weight) { return static_cast<Weight>(std::clamp<double>(weight, 0, kInfinity)); }

// Greed settles many vertices too early. Going over them again at once would undo the gain, so they wait as long as the
// bound allows, which is mostly until the search is over.
template <class Potential>
void relax_greedily(GraphSearch& tree, VertexId tail, const Graph& graph, const Potential& potential, double epsilon) {
  const Weight base = tree.cost(tail);
  for (const Edge& edge : graph[tail]) {
    const Weight weight = base + edge.cost;
    const double delay = tree.is_settled(edge.head) ? (epsilon - 1) * weight : 0;
    tree.offer(edge.head, weight, tail, [&](VertexId head) { return as_potential(delay + potential(head)); });
  }
}

// In place of AlongEdges.
template <class Estimate>
struct WeightedAlongEdges {
  const Graph& graph;
  Estimate estimate;
  double epsilon;

  Weight potential(VertexId vertex) const { return as_potential(epsilon * estimate(vertex)); }

  void relax(GraphSearch& tree, VertexId tail) const {
    const auto inflated = [this](VertexId vertex) { return potential(vertex); };
    relax_greedily(tree, tail, graph, inflated, epsilon);
  }
};

// In place of BothEnds, for a guide whose span is kInfinity. Two greedy searches soon pass each other by, so only a
// little of `epsilon` goes into greed, and the rest into stopping early.
template <class Guide>
struct WeightedBothEnds {
  static constexpr Weight kSpan = Guide::kSpan;
  static constexpr double kMostGreed = 1.25;

  BothEnds<Guide> exact;
  double epsilon;
  double greed = std::min(std::sqrt(epsilon), kMostGreed);

  bool is_enough(Weight best, std::int64_t promised) const {
    return promised >= best || (best != kInfinity && static_cast<double>(promised) * epsilon > best * greed);
  }

  template <Direction kDirection>
  Weight potential(VertexId vertex) const {
    const auto [from_sources, to_targets] = exact.guide.bounds(vertex);
    const Weight ahead = kDirection == Direction::kForward ? to_targets - from_sources : from_sources - to_targets;
    return as_potential((kSpan + greed * ahead) / 2);
  }

  template <Direction kDirection>
  void relax(GraphQuery& query, VertexId vertex) const {
    if (!exact.template is_promising<kDirection>(query, vertex)) return;
    relax_greedily(query.tree(kDirection), vertex, exact.template edges<kDirection>(), potential_of<kDirection>(*this),
                   greed);
  }
};

}  // namespace waymark
