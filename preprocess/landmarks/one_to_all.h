#pragma once

#include <array>

#include "engine/ch/hierarchy.h"

namespace waymark {

// Weights between one vertex and all others, by two linear sweeps of a hierarchy and no queue (PHAST).
class OneToAll {
 public:
  // Keeps only ranks and weights, a third of the hierarchy's size.
  explicit OneToAll(Hierarchy hierarchy);

  // Forwards, the weight from `root` to each vertex; backwards, from each to `root`.
  IdArray<VertexId, Weight> weights(VertexId root, Direction direction) const;

 private:
  struct Step {
    Rank head;
    Weight cost;
  };

  IdArray<VertexId, Rank> rank_of_;
  std::array<Lists<Rank, Step>, 2> up_;  // By direction.
};

}  // namespace waymark
