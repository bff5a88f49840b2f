#include "engine/search/flow_tree.h"

#include <algorithm>
#include <vector>

namespace waymark {

FlowTree::FlowTree(const Weighting& weighting, Seeds targets, const IdArray<VertexId, Weight>& weights)
    : moves_(weighting.network().moves.items), entries_(weights.size(), {kUnreachable, kNowhere}) {
  for (std::size_t i = 0; i < targets.size(); ++i) {
    const auto [vertex, cost] = targets[i];
    if (cost.weight == weights[vertex] && cost < entries_[vertex].cost)
      entries_[vertex] = {cost, static_cast<std::uint32_t>(moves_.size() + i)};
  }
  choose_moves(weighting, weights);
  add_up(weights);
}

// Each vertex takes a move that loses no weight. If that weighs nothing, its head must have chosen first, or they
// could go round in a circle.
void FlowTree::choose_moves(const Weighting& weighting, const IdArray<VertexId, Weight>& weights) {
  const Network& network = weighting.network();
  const auto choose = [&](VertexId tail) {
    for (const Move& move : network.moves[tail]) {
      const Weight drop = weights[tail] - weights[move.head];
      if (drop < 0 || (drop == 0 && entries_[move.head].next == kNowhere)) continue;
      const Cost cost = weighting.cost(move);
      if (cost.weight != drop) continue;
      entries_[tail] = {{kInfinity, cost.duration, cost.distance}, static_cast<std::uint32_t>(network.position(move))};
      return true;
    }
    return false;
  };
  std::vector<VertexId> undecided;
  for (const VertexId vertex : weights.ids()) {
    if (weights[vertex] == kInfinity) continue;
    ++size_;
    if (entries_[vertex].next == kNowhere && !choose(vertex)) undecided.push_back(vertex);
  }
  while (std::erase_if(undecided, choose) > 0) continue;
}

// An entry without a weight holds only its own move's duration and distance so far.
void FlowTree::add_up(const IdArray<VertexId, Weight>& weights) {
  std::vector<VertexId> trail;
  for (VertexId vertex : weights.ids()) {
    for (; entries_[vertex].cost.weight == kInfinity && entries_[vertex].next != kNowhere;
         vertex = moves_[entries_[vertex].next].head)
      trail.push_back(vertex);
    for (Cost beyond = entries_[vertex].cost; !trail.empty(); trail.pop_back()) {
      Cost& own = entries_[trail.back()].cost;
      beyond = own = {weights[trail.back()], own.duration + beyond.duration, own.distance + beyond.distance};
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
