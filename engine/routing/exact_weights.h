#pragma once

#include <vector>

#include "engine/routing/routing_graph.h"

namespace waymark {

// The least weight between some seeds and any vertex, on demand. One search climbs the hierarchy from the seeds; each
// question then looks only at what lies above its vertex and is not known yet. For one thread.
class ExactWeights {
 public:
  // Forwards the weights are from the seeds, backwards to them.
  ExactWeights(const RoutingGraph& graph, Direction direction, Seeds seeds);

  Weight operator()(VertexId vertex);

  // For every vertex at once, in one sweep from the top down (PHAST).
  IdArray<VertexId, Weight> all() const;

  // All vertices looked at so far. The first are those that the climb reached.
  const std::vector<VertexId>& seen() const { return seen_; }

 private:
  template <class Visit>
  void for_each_edge_up(VertexId vertex, Direction direction, const Visit& visit) const;

  const RoutingGraph& graph_;
  Direction direction_;
  Search<VertexId, Weight, SparseMap> climb_;
  SparseMap<VertexId, Weight> known_;
  std::vector<VertexId> seen_;
};

}  // namespace waymark
