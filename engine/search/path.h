#pragma once

#include <cstddef>
#include <vector>

#include "engine/graph/network.h"

namespace waymark {

struct Path {
  Cost cost;           // With both seeds'.
  std::size_t source;  // Which seeds it joins.
  std::size_t target;
  std::vector<ArcId> arcs;  // Of its moves.
};

}  // namespace waymark
