#include "preprocess/ch/original_edges.h"

namespace waymark {

OriginalEdges::OriginalEdges(const Weighting& weighting) {
  const Network& network = weighting.network();
  Lists<VertexId, std::uint32_t> open;
  for (const VertexId tail : network.moves.ids()) {
    for (const Move& move : network.moves[tail]) {
      if (weighting.cost(move).weight < kInfinity)
        open.items.push_back(static_cast<std::uint32_t>(network.position(move)));
    }
    open.close_list("edges");
  }
  const auto move_at = [&](std::size_t i) -> const Move& { return network.moves.items[open.items[i]]; };
  first_ = Packed<std::size_t, std::uint32_t>(open.first);
  edges_ = {open.items.size(), [&](std::size_t i) { return Original{move_at(i).head, weighting.cost(move_at(i))}; }};
  arcs_ = {open.items.size(), [&](std::size_t i) { return move_at(i).arc; }};
}

Graph OriginalEdges::graph() const {
  Graph graph = {{first_.begin(), first_.end()}, Array<Edge>(edges_.size())};
  std::ranges::transform(edges_, graph.items.begin(), [](const Original& edge) {
    return Edge{edge.head, edge.cost.weight};
  });
  return graph;
}

std::pair<Cost, ArcId> OriginalEdges::between(VertexId tail, VertexId head) const {
  Cost least = kUnreachable;
  std::uint32_t best = 0;
  for (const std::uint32_t position : positions_from(tail)) {
    if (const Original edge = edges_[position]; edge.head == head && edge.cost < least) {
      least = edge.cost;
      best = position;
    }
  }
  return {least, arcs_[best]};
}

}  // namespace waymark
