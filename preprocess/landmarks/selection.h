#pragma once

#include <vector>

#include "engine/base/workers.h"
#include "engine/ch/hierarchy.h"

namespace waymark {

// Vertices spread evenly over the graph's components, but for the negligible ones. Some may be there twice.
std::vector<VertexId> sample_vertices(const Components& components);

// Chooses `count` of the sample, so that their bounds fall short as little as possible on trips between the others.
// A graph with few vertices may get the same one twice.
Array<VertexId> select_landmarks(const Hierarchy& hierarchy, std::span<const VertexId> sample, std::size_t count,
                                 const Workers& workers);

}  // namespace waymark
