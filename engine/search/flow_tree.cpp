#include "engine/search/flow_tree.h"

#include <algorithm>

namespace waymark {

// Spreads from the targets over the moves that lose no weight. Letting each vertex pick such a move by itself would
// not add up durations, and could go round in circles where moves weigh nothing.
FlowTree::FlowTree(const Roads& roads, const Inbound& inbound, Seeds targets, const IdArray<VertexId, Weight>& weights)
    : moves_(roads.network().moves.items), entries_(weights.size(), {kUnreachable, 0}) {
  Array<VertexId> joined;
  joined.reserve(weights.size());
  const auto is_new = [&](VertexId vertex) { return entries_[vertex].cost.weight == kInfinity; };
  const auto join = [&](VertexId vertex, Cost cost, std::size_t next) {
    if (cost.weight != weights[vertex] || cost.weight == kInfinity) return;
    entries_[vertex] = {cost, static_cast<std::uint32_t>(next)};
    joined.push_back(vertex);
    __builtin_prefetch(inbound.moves[vertex].data());
  };
  for (std::size_t i = 0; i < targets.size(); ++i) {
    if (is_new(targets[i].vertex)) join(targets[i].vertex, targets[i].cost, moves_.size() + i);
  }
  // Breadth first, so that the waits for memory overlap.
  while (size_ < joined.size()) {
    const VertexId head = joined[size_++];
    const Cost beyond = entries_[head].cost;
    for (const auto [tail, position] : inbound.moves[head]) {
      if (weights[tail] >= beyond.weight && is_new(tail)) join(tail, roads.cost(moves_[position]) + beyond, position);
    }
  }
}

std::optional<Path> FlowTree::path(Seeds sources, std::size_t most_arcs) const {
  const auto cost_from = [&](const Seed& seed) { return capped(seed.cost + entries_[seed.vertex].cost); };
  const auto source = std::ranges::min_element(sources, {}, cost_from);
  if (source == sources.end() || cost_from(*source).weight == kInfinity) return std::nullopt;
  Path path = {cost_from(*source), static_cast<std::size_t>(source - sources.begin())};
  std::size_t next = entries_[source->vertex].next;
  for (; next < moves_.size() && path.arcs.size() < most_arcs; next = entries_[moves_[next].head].next)
    path.arcs.push_back(moves_[next].arc);
  if (next >= moves_.size()) path.target = next - moves_.size();
  return path;
}

}  // namespace waymark
