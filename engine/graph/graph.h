#pragma once

#include <cstdint>

#include "engine/base/array.h"
#include "engine/base/cost.h"

namespace waymark {

enum class VertexId : std::uint32_t {};

struct Edge {
  VertexId head;
  Weight cost;
};

// A weighted directed graph, as each vertex's outgoing edges. It knows nothing of roads or turns.
using Graph = Lists<VertexId, Edge>;

Graph reversed(const Graph& graph);

// Numbers the strongly connected components from 0. An edge between two of them leads to the smaller number.
struct Components {
  IdArray<VertexId, std::uint32_t> of_vertex;
  Array<std::uint32_t> sizes;
};

Components strong_components(const Graph& graph);

}  // namespace waymark
