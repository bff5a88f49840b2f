#pragma once

#include <span>
#include <vector>

#include "engine/matching/viterbi.h"

namespace waymark {

// Adds a fix for each point between two of the chain's that lies near their path, and splits the path there.
// The fixes never go back, so jitter cannot turn the vehicle round.
std::vector<Fix> fill_in(const RoutingGraph& graph, std::span<const Point> points, std::vector<Fix> chain);

}  // namespace waymark
