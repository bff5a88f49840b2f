#pragma once

#include <span>

#include "engine/base/workers.h"
#include "engine/search/landmarks.h"

namespace waymark {

// Whether no edge is lighter than the bound that the landmarks give for it. Then all their bounds hold.
bool bounds_hold(const Landmarks& landmarks, const Graph& graph);

// Fills in the rows by Dijkstra's algorithm.
Landmarks measure_landmarks(std::span<const VertexId> vertices, const Graph& graph, const Graph& reverse,
                            const Workers& workers);

}  // namespace waymark
