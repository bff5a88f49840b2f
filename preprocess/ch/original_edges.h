#pragma once

#include <utility>

#include "engine/base/packed.h"
#include "engine/weighting/weighting.h"

namespace waymark {

// The open moves of a weighting, in a third of the network's bytes. They wait while the contraction needs the memory.
class OriginalEdges {
 public:
  struct Original {
    VertexId head;
    Cost cost;
  };

  explicit OriginalEdges(const Weighting& weighting);

  Graph graph() const;

  // The cheapest from `tail` to `head`, which must exist, and its arc.
  std::pair<Cost, ArcId> between(VertexId tail, VertexId head) const;

 private:
  IdRange<std::uint32_t> positions_from(VertexId tail) const { return {first_[index(tail)], first_[index(tail) + 1]}; }

  Packed<std::size_t, std::uint32_t> first_;
  Packed<std::uint32_t, Original> edges_;
  Packed<std::uint32_t, ArcId> arcs_;
};

}  // namespace waymark
