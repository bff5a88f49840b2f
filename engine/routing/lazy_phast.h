#pragma once

#include <algorithm>
#include <vector>

#include "engine/graph/direction.h"
#include "engine/routing/exact_weights.h"
#include "engine/search/search.h"

namespace waymark {

// Exact weights on demand. One search climbs the hierarchy from the seeds; each question then looks only at what lies
// above its vertex and is not known yet.
//
// `UpwardGraph` has `for_each_edge_up(vertex, direction, visit)`.
template <class UpwardGraph>
class LazyPhast final : public ExactWeights {
 public:
  LazyPhast(const UpwardGraph& graph, Direction direction, Seeds seeds) : graph_(graph), direction_(direction) {
    for (const Seed& seed : seeds) climb_.offer(seed.vertex, seed.cost.weight);
    while (!climb_.done()) {
      const VertexId vertex = seen_.emplace_back(climb_.pop());
      const Weight base = climb_.cost(vertex);
      graph_.for_each_edge_up(vertex, direction,
                              [&](VertexId upper, Weight weight) { climb_.offer(upper, base + weight); });
    }
  }

  Weight of(VertexId vertex) override {
    if (const Weight* known = known_.find(vertex)) return *known;
    Weight least = climb_.weight(vertex);
    if (least == kInfinity) seen_.push_back(vertex);
    graph_.for_each_edge_up(vertex, opposite(direction_),
                            [&](VertexId upper, Weight weight) { least = std::min(least, of(upper) + weight); });
    return known_.find_or_add(vertex).first = least;
  }

  const std::vector<VertexId>& seen() const override { return seen_; }

 private:
  const UpwardGraph& graph_;
  Direction direction_;
  Search<VertexId, Weight, SparseMap> climb_;
  SparseMap<VertexId, Weight> known_;
  std::vector<VertexId> seen_;
};

}  // namespace waymark
