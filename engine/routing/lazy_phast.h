#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "engine/labels/upward_graph.h"
#include "engine/routing/exact_weights.h"
#include "engine/search/search.h"

namespace waymark {

// Exact weights on demand. One search climbs the hierarchy from the seeds; each question then looks only at what lies
// above its vertex and is not known yet.
//
// `Graph` is an UpwardGraph that also has `vertex_of(rank)` and `for_each_edge_up(rank, direction, visit)`.
template <class Graph>
class LazyPhast final : public ExactWeights {
 public:
  LazyPhast(const Graph& graph, Direction direction, Seeds seeds) : graph_(graph), direction_(direction) {
    known_on_top_.fill(kUnknown);
    for (const Seed& seed : seeds) climb_.offer(graph.rank_of(seed.vertex), seed.cost.weight);
    while (!climb_.done()) {
      const Rank rank = seen_.emplace_back(climb_.pop());
      const Weight base = climb_.cost(rank);
      graph_.for_each_edge_up(rank, direction, [&](Rank upper, Weight weight) { climb_.offer(upper, base + weight); });
    }
  }

  Weight of(VertexId vertex) override { return weight_at(graph_.rank_of(vertex)); }

  std::vector<VertexId> seen() const override {
    std::vector<VertexId> vertices(seen_.size());
    std::ranges::transform(seen_, vertices.begin(), [&](Rank rank) { return graph_.vertex_of(rank); });
    return vertices;
  }

 private:
  static constexpr Weight kUnknown = -1;
  static constexpr std::size_t kDenseRanks = 8192;  // Most edges lead to one of these.

  [[gnu::always_inline]] Weight weight_at(Rank rank) {
    if (index(rank) < kDenseRanks) {
      Weight& known = known_on_top_[index(rank)];
      return known != kUnknown ? known : known = work_out(rank);
    }
    if (const Weight* known = known_below_.find(rank)) return *known;
    const Weight weight = work_out(rank);
    return known_below_.find_or_add(rank).first = weight;
  }

  Weight work_out(Rank rank) {
    Weight least = climb_.weight(rank);
    if (least == kInfinity) seen_.push_back(rank);
    graph_.for_each_edge_up(rank, opposite(direction_),
                            [&](Rank upper, Weight weight) { least = std::min(least, weight_at(upper) + weight); });
    return least;
  }

  const Graph& graph_;
  Direction direction_;
  Search<Rank, Weight, SparseMap> climb_;
  std::array<Weight, kDenseRanks> known_on_top_;
  SparseMap<Rank, Weight> known_below_;
  std::vector<Rank> seen_;
};

}  // namespace waymark
