#pragma once

#include <span>
#include <vector>

#include "engine/base/workers.h"
#include "engine/ch/climb.h"
#include "engine/ch/lanes.h"

namespace waymark {

// Costs from any number of sources to a fixed set of targets, sixteen sources at a time as vector lanes.
// Paths through the top are found by sweeping it; those that turn below it, through buckets at the targets' hubs.
class ChTable {
 public:
  // Scratch memory for one batch of sources. It grows with the top and the targets, not with the graph.
  struct Workspace {
    Climb climb;
    Array<Lanes> top;
    std::vector<std::uint8_t> top_reached;
    Array<Lanes> columns;
    Array<Lanes> hubs;
    std::vector<std::uint32_t> hub_buckets;               // By row of `hubs`.
    SparseMap<std::uint32_t, std::uint32_t> bucket_rows;  // The other way round.
  };

  ChTable(const Hierarchy& hierarchy, std::span<const std::vector<Seed>> targets, const Workers& workers,
          SearchStats& stats);

  // For each target, the costs from up to Lanes::kCount sources. They live in `workspace`.
  std::span<Lanes> compute(std::span<const std::vector<Seed>> sources, bool with_distances, Workspace& workspace,
                           SearchStats& stats) const;

 private:
  void select_top();
  void enter_sources(std::span<const std::vector<Seed>> sources, Workspace& workspace, SearchStats& stats) const;
  void sweep_top(const LaneKernels& kernels, Workspace& workspace) const;

  const Hierarchy& hierarchy_;
  Lists<std::uint32_t, ChEdge> exits_;    // By target: the edges to it from the top.
  std::vector<Rank> needed_top_;          // What lies above those, in rising order.
  Lists<std::uint32_t, ChEdge> buckets_;  // By hub below the top: the edges to targets. A head is a target's index.
  SparseMap<Rank, std::uint32_t> bucket_of_;
};

}  // namespace waymark
