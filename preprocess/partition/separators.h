#pragma once

#include <vector>

#include "engine/base/workers.h"
#include "preprocess/partition/cell.h"
#include "preprocess/progress.h"

namespace waymark {

// No move joins a vertex of one child's subtree to one of the other's. A leaf has no children.
struct SeparatorTree {
  std::vector<VertexId> vertices;
  std::vector<SeparatorTree> children;
  std::size_t size = 0;  // With all below.
};

// Cuts the junctions, which are far fewer than the vertices, and separates by the vertices on each cut.
// The result does not depend on the number of threads.
SeparatorTree find_separators(const Network& network, Cell whole, const Workers& workers, const Progress& progress);

}  // namespace waymark
