#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include "engine/runtime/context.h"
#include "engine/services/table_cells.h"
#include "engine/services/table_measures.h"

namespace waymark {

// A table request with its points snapped and its destinations searched. Safe to use from many threads.
class PreparedTable {
 public:
  PreparedTable(Context context, const TableRequest& request);

  const std::vector<Waypoint>& sources() const { return source_waypoints_; }
  const std::vector<Waypoint>& destinations() const { return destination_waypoints_; }

  // As TableRows::compute.
  void compute(std::size_t first, std::size_t count, Measures measures,
               const std::function<void(const TableRow&)>& on_row) const;

  Table whole(Measures measures) const;

  SearchStats stats() const;

 private:
  // Where the rows of one batch go, for each of kMatrices: `cells[i] + slot * columns`. Null if not wanted.
  struct Batch {
    std::size_t first_row;
    std::size_t rows;
    std::array<double*, kMatrices.size()> cells{};
  };

  const PreparedTable& tolls() const;

  // Returns the columns of each row that were estimated.
  std::vector<std::vector<std::size_t>> fill(const Batch& batch) const;
  std::vector<std::size_t> estimate_gaps(const Batch& batch, std::size_t slot,
                                         std::span<const CostVector> columns) const;

  Context context_;
  const RoutingGraph& graph_;
  const Workers& workers_;
  TableRequest request_;
  std::vector<Waypoint> source_waypoints_;
  std::vector<Waypoint> destination_waypoints_;
  std::vector<Coordinate> source_places_;  // For estimates.
  std::vector<Coordinate> destination_places_;
  std::optional<TableCells> cells_;
  Lazy<std::unique_ptr<PreparedTable>> tolls_;  // The same table, with toll distances as its distances.
  mutable std::mutex stats_mutex_;
  mutable SearchStats stats_;
};

}  // namespace waymark
