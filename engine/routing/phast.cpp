#include "engine/routing/phast.h"

namespace waymark {

IdArray<VertexId, Cost> costs_of_all(const RoutingGraph& graph, Direction direction, Seeds seeds) {
  const UpwardGraph& hierarchy = graph.hierarchy();
  IdArray<Rank, Cost> by_rank(graph.profile().network().moves.size(), kUnreachable);
  const auto improve = [&](Rank rank, Cost cost) { by_rank[rank] = std::min(by_rank[rank], cost); };
  std::vector<ChEdge> edges;
  const auto edges_at = [&](Rank rank, Direction towards) -> std::span<const ChEdge> {
    edges.clear();
    hierarchy.append_edges(rank, towards, edges);
    return edges;
  };

  for (const Seed& seed : seeds) improve(hierarchy.rank_of(seed.vertex), seed.cost);
  for (std::size_t i = by_rank.size(); i-- > 0;) {
    const auto rank = id_at<Rank>(i);
    if (by_rank[rank].weight == kInfinity) continue;
    for (const ChEdge& edge : edges_at(rank, direction)) improve(edge.head, by_rank[rank] + edge.cost);
  }
  for (const Rank rank : by_rank.ids()) {
    for (const ChEdge& edge : edges_at(rank, opposite(direction))) improve(rank, by_rank[edge.head] + edge.cost);
  }

  IdArray<VertexId, Cost> costs(by_rank.size());
  for (const VertexId vertex : costs.ids()) costs[vertex] = by_rank[hierarchy.rank_of(vertex)];
  return costs;
}

}  // namespace waymark
