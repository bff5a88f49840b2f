#pragma once

#include <vector>

#include "engine/base/pool.h"
#include "engine/base/workers.h"
#include "engine/ch/buckets.h"
#include "engine/ch/climb.h"
#include "engine/ch/table_search.h"

namespace waymark {

// Paths through the top are found by sweeping it; those that turn below it, through buckets at the targets' hubs.
class ChTable : public TableSearch {
 public:
  // Scratch memory for one batch of sources. It grows with the top and the targets, not with the graph.
  struct Workspace {
    Climb climb;
    Array<CostVector> top;
    std::vector<std::uint8_t> top_reached;
    Buckets::Batch hubs;
  };

  ChTable(const Hierarchy& hierarchy, const TopEdges& top_edges, SeedLists targets, Pool<Workspace>& workspaces,
          const Workers& workers, SearchStats& stats);

  void compute(SeedLists sources, bool with_distances, std::span<CostVector> columns,
               SearchStats& stats) const override;

 private:
  void select_top();
  void enter_sources(SeedLists sources, Workspace& workspace, SearchStats& stats) const;
  void sweep_top(const VectorKernels& kernels, Workspace& workspace) const;

  const Hierarchy& hierarchy_;
  const TopEdges& top_edges_;
  Pool<Workspace>& workspaces_;
  Lists<std::uint32_t, ChEdge> exits_;  // By target: the edges to it from the top.
  std::vector<Rank> needed_top_;        // What lies above those, in rising order.
  Buckets buckets_;
};

}  // namespace waymark
