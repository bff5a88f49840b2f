#pragma once

#include <functional>

#include "preprocess/ch/contraction.h"

namespace waymark {

// The graph's own edge from one vertex to another.
struct OriginalEdge {
  Cost cost;
  std::uint32_t payload;  // What unpacking a path yields for it.
};

using FindOriginal = std::function<OriginalEdge(VertexId tail, VertexId head)>;

// Lays a contraction out for queries, and gives each shortcut the full cost of its two halves.
Hierarchy assemble_hierarchy(Contraction contraction, const FindOriginal& find_original);

}  // namespace waymark
