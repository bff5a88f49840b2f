#include "preprocess/landmarks/one_to_all.h"

#include <algorithm>

namespace waymark {

OneToAll::OneToAll(Hierarchy hierarchy) : rank_of_(std::move(hierarchy.rank_of)) {
  release(hierarchy.halves);
  release(hierarchy.top_weights);
  for (const Direction direction : {Direction::kForward, Direction::kBackward}) {
    Lists<Rank, Step>& up = up_[index(direction)];
    up.items.reserve(hierarchy.edges.items.size());
    for (const Rank rank : IdRange<Rank>(rank_of_.size())) {
      for (const ChEdge& edge : hierarchy.up(rank, direction)) up.items.push_back({edge.head, edge.cost.weight});
      up.close_list("shortcuts");
    }
  }
}

IdArray<VertexId, Weight> OneToAll::weights(VertexId root, Direction direction) const {
  IdArray<Rank, Weight> by_rank(rank_of_.size(), kInfinity);
  by_rank[rank_of_[root]] = 0;
  for (std::size_t position = index(rank_of_[root]); position > 0; --position) {
    const Rank rank = id_at<Rank>(position);
    if (by_rank[rank] == kInfinity) continue;
    for (const Step& step : up_[index(direction)][rank])
      by_rank[step.head] = std::min(by_rank[step.head], by_rank[rank] + step.cost);
  }
  for (const Rank rank : by_rank.ids()) {
    Weight best = by_rank[rank];
    for (const Step& step : up_[index(opposite(direction))][rank])
      best = std::min(best, by_rank[step.head] + step.cost);
    by_rank[rank] = best;
  }
  IdArray<VertexId, Weight> by_vertex(rank_of_.size());
  for (const VertexId vertex : by_vertex.ids()) by_vertex[vertex] = by_rank[rank_of_[vertex]];
  return by_vertex;
}

}  // namespace waymark
