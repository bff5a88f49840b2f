#pragma once

#include "engine/base/workers.h"
#include "engine/ch/hierarchy.h"
#include "preprocess/progress.h"
#include "waymark/error.h"

namespace waymark {

// A graph's vertices in the order contracted, each with the edges that it had then.
struct Contraction {
  struct UpEdge {
    VertexId head;
    VertexId middle;  // The vertex that a shortcut skips, or kNone.
  };

  Array<VertexId> order;
  Lists<std::uint32_t, UpEdge> edges;  // Two lists for each position in the order, as in Hierarchy.
  Array<VertexId> top;                 // The last of the order, as `top_weights` has its rows and columns.
  Array<Weight> top_weights;
};

std::size_t top_size_for(std::size_t vertex_count);

// What contraction and assembly throw if a weight could overflow.
Error too_heavy();

// The result does not depend on the number of threads.
Contraction contract(Graph graph, const Workers& workers, const Progress& progress);

}  // namespace waymark
