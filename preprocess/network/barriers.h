#pragma once

#include "preprocess/network/segments.h"

namespace waymark {

// Decides what a node's tags leave to its roads: whether a barrier of an unknown kind blocks, and which arcs a toll
// booth makes toll roads.
void settle_barriers(const MapRules& rules, Segments& segments);

}  // namespace waymark
