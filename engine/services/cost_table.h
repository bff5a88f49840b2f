#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/ch/table_search.h"
#include "engine/routing/routing_graph.h"
#include "engine/snap/trip_ends.h"

namespace waymark {

// Where the trips of a row begin, or those of a column end. Without a pose, they do so as a route between two points
// does.
struct TableEnd {
  Snap snap;
  std::optional<Pose> pose{};
};

// How a vehicle may depart from its poses.
enum class Leeway {
  kTurnRound,         // It may leave the way it came.
  kTurnRoundIfStuck,  // Only as a last resort.
  kAnyIfStuck,        // As a last resort, it leaves or arrives as if it had no pose.
};

// The costs of the lightest trips to a fixed set of ends. Safe to use from many threads.
class CostTable {
 public:
  CostTable(const RoutingGraph& graph, std::vector<TableEnd> targets, Leeway leeway, SearchStats& stats);

  // Fills one column for each target, from up to CostVector::kSize sources.
  void compute(std::span<const TableEnd> sources, bool with_distances, std::span<CostVector> columns,
               SearchStats& stats) const;

  // Row after row, on all cores.
  std::vector<Cost> cells(std::span<const TableEnd> sources, const Meter& meter) const;

 private:
  std::vector<Departure> ways_from(const TableEnd& source) const;
  Cost surcharge(const TableEnd& target, Pose arrival) const;
  void add_direct_trips(const TableEnd& source, std::span<const Departure> starts, std::size_t slot,
                        std::span<CostVector> columns) const;

  const RoutingGraph& graph_;
  const Weighting& weighting_;
  std::vector<TableEnd> targets_;
  Leeway leeway_;
  std::vector<std::pair<SegmentId, std::size_t>> columns_by_segment_;  // Sorted.
  std::unique_ptr<TableSearch> search_;
};

}  // namespace waymark
