#pragma once

#include <vector>

#include "engine/ch/cost_vector.h"

namespace waymark {

// A hierarchy of either kind as labels are made from it: every edge leads to a smaller rank.
class UpwardGraph {
 public:
  virtual ~UpwardGraph() = default;

  virtual Rank rank_of(VertexId vertex) const = 0;
  // Appends the edges that a search in `direction` climbs.
  virtual void append_edges(Rank rank, Direction direction, std::vector<ChEdge>& edges) const = 0;
  // How its own searches choose among equally light ways up to a vertex.
  virtual Ties ties() const = 0;
};

}  // namespace waymark
