#pragma once

#include <span>

#include "engine/base/workers.h"
#include "engine/search/landmarks.h"
#include "engine/weighting/weighting.h"

namespace waymark {

// Whether no move from `tail` is lighter than the bound that the landmarks give for it. If that is so for every vertex,
// all their bounds hold.
bool bounds_hold(const Landmarks& landmarks, const Weighting& weighting, VertexId tail);

// Fills in the rows by Dijkstra's algorithm.
Landmarks measure_landmarks(std::span<const VertexId> vertices, const Graph& graph, const Graph& reverse,
                            const Workers& workers);

}  // namespace waymark
