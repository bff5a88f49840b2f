#include "engine/routing/exact_weights.h"

#include <ranges>

namespace waymark {

template <class Visit>
void ExactWeights::for_each_edge_up(VertexId vertex, Direction direction, const Visit& visit) const {
  const ProfileData& profile = graph_.profile();
  if (graph_.metric() == nullptr) {
    const auto& vertex_of = profile.vertices_by_rank();
    for (const ChEdge& edge : profile.hierarchy().up(profile.hierarchy().rank_of[vertex], direction))
      visit(vertex_of[edge.head], edge.cost.weight);
    return;
  }
  const Dissection& dissection = profile.dissection();
  const Dissection::Place place = dissection.places[vertex];
  const Dissection::Front* front = &dissection.fronts[place.front];
  const MetricBlock& block = (*graph_.metric())[front->block];
  const auto edges = block.sides[index(direction)].edges[place.position - block.first_position];
  for (const auto& edge : std::views::reverse(edges)) visit(dissection.climb_to(edge.depth, front), edge.weight);
}

ExactWeights::ExactWeights(const RoutingGraph& graph, Direction direction, Seeds seeds)
    : graph_(graph), direction_(direction) {
  for (const Seed& seed : seeds) climb_.offer(seed.vertex, seed.cost.weight);
  while (!climb_.done()) {
    const VertexId vertex = seen_.emplace_back(climb_.pop());
    const Weight base = climb_.cost(vertex);
    for_each_edge_up(vertex, direction, [&](VertexId upper, Weight weight) { climb_.offer(upper, base + weight); });
  }
}

Weight ExactWeights::operator()(VertexId vertex) {
  if (const Weight* known = known_.find(vertex)) return *known;
  Weight least = climb_.weight(vertex);
  if (least == kInfinity) seen_.push_back(vertex);
  for_each_edge_up(vertex, opposite(direction_),
                   [&](VertexId upper, Weight weight) { least = std::min(least, (*this)(upper) + weight); });
  return known_.find_or_add(vertex).first = least;
}

IdArray<VertexId, Weight> ExactWeights::all() const {
  const ProfileData& profile = graph_.profile();
  IdArray<VertexId, Weight> weights(profile.network().moves.size(), kInfinity);
  for (const VertexId vertex : seen_) weights[vertex] = climb_.weight(vertex);
  const auto pull = [&](VertexId vertex) {
    Weight least = weights[vertex];
    for_each_edge_up(vertex, opposite(direction_),
                     [&](VertexId upper, Weight weight) { least = std::min(least, weights[upper] + weight); });
    weights[vertex] = least;
  };
  if (graph_.metric() == nullptr) {
    std::ranges::for_each(profile.vertices_by_rank(), pull);
  } else {
    std::ranges::for_each(std::views::reverse(profile.dissection().order), pull);
  }
  return weights;
}

}  // namespace waymark
