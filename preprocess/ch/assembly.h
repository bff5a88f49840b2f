#pragma once

#include "preprocess/ch/contraction.h"
#include "preprocess/ch/original_edges.h"

namespace waymark {

// Lays a contraction out for queries, and gives each shortcut the full cost of its two halves.
Hierarchy assemble_hierarchy(Contraction contraction, const OriginalEdges& originals);

}  // namespace waymark
