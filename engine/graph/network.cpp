#include "engine/graph/network.h"

#include <algorithm>

namespace waymark {

Cost Network::cost_up_to(ArcId arc, std::int32_t offset) const {
  const Cost& whole = arcs[arc].cost;
  const auto share = [&](std::int64_t value) {
    return static_cast<std::int32_t>((value * offset + whole.distance / 2) / whole.distance);
  };
  return {share(whole.weight), share(whole.duration), offset};
}

const Move& Network::best_move(VertexId tail, VertexId head) const {
  const auto cost_to_head = [&](const Move& move) { return move.head == head ? cost(move) : kUnreachable; };
  const auto choices = moves[tail];
  return *std::ranges::min_element(choices, {}, cost_to_head);
}

Graph Network::graph() const {
  Graph graph;
  graph.first = moves.first;
  graph.items.reserve(moves.items.size());
  for (const Move& move : moves.items) graph.items.push_back({move.head, cost(move).weight});
  return graph;
}

}  // namespace waymark
