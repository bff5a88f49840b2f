#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "engine/runtime/passes.h"
#include "engine/services/cost_table.h"
#include "engine/services/running_table.h"

namespace waymark {

// The costs of a table, each on the graph that the passes of its two ends call for. Safe to use from many threads.
class TableCells {
 public:
  // If the clock is to run, there is one of `points` for each target. The context must outlive it.
  TableCells(const Context& context, std::vector<TableEnd> sources, std::span<const TableEnd> targets,
             std::span<const Point> points, Snapping snapping, SearchStats& stats);

  // Fills one column for each target, from up to CostVector::kSize rows.
  void compute(std::size_t first_row, std::size_t rows, bool with_distances, std::span<CostVector> columns,
               SearchStats& stats) const;

 private:
  // The cells from one group of sources to one of targets.
  struct Part {
    Part(const Context& base, const Context& context, std::vector<TableEnd> targets, std::vector<Point> points,
         Snapping snapping, SearchStats& stats);

    void compute(std::span<const TableEnd> sources, bool with_distances, std::span<CostVector> columns,
                 SearchStats& stats) const;

    std::optional<RunningTable> running;
    std::optional<CostTable> costs;
  };

  TripContexts contexts_;
  std::vector<TableEnd> sources_;
  PassGroups source_groups_;
  std::vector<std::vector<std::size_t>> columns_by_group_;
  std::deque<Part> parts_;  // By the group of sources, and then by that of targets.
};

}  // namespace waymark
