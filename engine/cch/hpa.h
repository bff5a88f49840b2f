#pragma once

#include <algorithm>
#include <vector>

#include "engine/cch/cells.h"
#include "engine/cch/unpacker.h"
#include "engine/search/graph_query.h"
#include "engine/weighting/weighting.h"

namespace waymark {

// The graph that HPA* searches: the border vertices, every crossing of every cell, and the inside of only those cells
// that hold a seed. No entrance is left out, so its lightest paths are the network's.
class Overlay {
 public:
  Overlay(const Dissection& dissection, const Cells& cells, const Metric& metric, const Weighting& weighting,
          Seeds sources, Seeds targets);

  // Calls `visit(head, step)` for each move and crossing that leaves `tail`, some of which may be closed.
  template <class Visit>
  void for_each_step(VertexId tail, const Visit& visit) const {
    for (const Move& move : weighting_.network().moves[tail]) {
      if (is_shown(cells_.cell_of[move.head])) visit(move.head, Shortest{weighting_.cost(move), Via(move.arc)});
    }
    for (const auto [cell, first_crossing] : cells_.doors[tail]) {
      const Shortest* crossing = metric_[cell].crossings.data() + first_crossing;
      for (const VertexId exit : cells_.exits[cell]) visit(exit, *crossing++);
    }
  }

  // The cost of a lightest path through the overlay's `vertices`. Its crossings are refined only if `arcs` is given.
  Cost trace(std::span<const VertexId> vertices, std::vector<ArcId>* arcs) const;

 private:
  bool is_shown(BlockId cell) const { return std::ranges::find(shown_, cell) != shown_.end(); }

  const Dissection& dissection_;
  const Cells& cells_;
  const Metric& metric_;
  const Weighting& weighting_;
  std::vector<BlockId> shown_ = {kNone<BlockId>};
};

// HPA*, as a way for `search_from_one_end`.
template <class Estimate>
struct AcrossCells {
  Overlay overlay;
  Estimate estimate;

  Weight potential(VertexId vertex) const { return estimate(vertex); }

  void relax(GraphSearch& tree, VertexId tail) const {
    const Weight base = tree.cost(tail);
    overlay.for_each_step(
        tail, [&](VertexId head, const Shortest& step) { tree.offer(head, base + step.cost.weight, tail, estimate); });
  }
};

}  // namespace waymark
