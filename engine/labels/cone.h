#pragma once

#include <array>
#include <vector>

#include "engine/base/id_map.h"
#include "engine/ch/table_search.h"
#include "engine/labels/upward_graph.h"

namespace waymark {

// All that lies above a batch of stops in a hierarchy, as a small graph of its own. Stops that are near each other
// share nearly all of it, so vector instructions find their labels together.
class Cone {
 public:
  // Up to CostVector::kSize stops, whose seeds in each direction must outlive the calls that follow.
  void gather(const UpwardGraph& graph, const std::array<SeedLists, 2>& stops);

  // For each stop, by rising rank: the vertices to which its way up is a lightest path, and what that way costs.
  const std::array<std::vector<Hub>, CostVector::kSize>& find_hubs(Direction direction);

  std::size_t size() const { return ranks_.size(); }

 private:
  // A vertex's number in the cone. The heads of `edges_` are such too.
  using Row = std::uint32_t;

  struct Start {
    Rank rank;
    Cost cost;
    std::size_t slot;
  };

  Row row_of(Rank rank);
  std::span<const ChEdge> edges_of(Row row, Direction direction) const;
  void climb(Direction direction);

  const UpwardGraph* graph_ = nullptr;
  std::array<SeedLists, 2> stops_;
  SparseMap<Rank, Row> rows_;
  std::vector<Rank> ranks_;  // By row.
  std::vector<Row> top_down_;
  std::vector<std::size_t> first_edge_;  // Two for each row, and one more.
  std::vector<ChEdge> edges_;
  std::vector<Start> starts_;
  Array<CostVector> upward_;  // By row.
  Array<CostVector> least_;   // Of any path, also one that turns downwards.
  std::array<std::vector<Hub>, CostVector::kSize> hubs_;
};

}  // namespace waymark
