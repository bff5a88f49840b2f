#include "engine/labels/cone.h"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace waymark {

Cone::Row Cone::row_of(Rank rank) {
  const auto [row, is_new] = rows_.find_or_add(rank);
  if (is_new) {
    row = static_cast<Row>(ranks_.size());
    ranks_.push_back(rank);
  }
  return row;
}

std::span<const ChEdge> Cone::edges_of(Row row, Direction direction) const {
  const std::size_t list = 2 * std::size_t{row} + index(direction);
  return {edges_.data() + first_edge_[list], edges_.data() + first_edge_[list + 1]};
}

// It follows the edges of both directions. So it holds a lightest path from each stop to each of its vertices.
void Cone::gather(const UpwardGraph& graph, const std::array<SeedLists, 2>& stops) {
  graph_ = &graph;
  stops_ = stops;
  rows_.clear();
  ranks_.clear();
  edges_.clear();
  first_edge_.assign(1, 0);
  for (const Seed& seed : stops | std::views::join | std::views::join) row_of(graph.rank_of(seed.vertex));
  for (std::size_t list = 0; list < 2 * ranks_.size(); ++list) {
    graph.append_edges(ranks_[list / 2], list % 2 == 0 ? Direction::kForward : Direction::kBackward, edges_);
    for (ChEdge& edge : std::span(edges_).subspan(first_edge_.back())) edge.head = id_at<Rank>(row_of(edge.head));
    first_edge_.push_back(edges_.size());
  }
  top_down_.resize(ranks_.size());
  std::iota(top_down_.begin(), top_down_.end(), 0);
  std::ranges::sort(top_down_, {}, [&](Row row) { return ranks_[row]; });
}

// A seed comes after all edges into its vertex, and so loses a tie as it does in a Sweep.
void Cone::climb(Direction direction) {
  const SeedLists stops = stops_[index(direction)];
  starts_.clear();
  for (std::size_t slot = 0; slot < stops.size(); ++slot) {
    for (const Seed& seed : stops[slot]) starts_.push_back({graph_->rank_of(seed.vertex), seed.cost, slot});
  }
  std::ranges::sort(starts_, std::greater(),
                    [](const Start& start) { return std::pair(start.rank, Cost{} - start.cost); });

  const Ties ties = graph_->ties();
  const VectorKernels kernels = VectorKernels::choose(true, ties);
  upward_.assign(ranks_.size(), CostVector::unreachable());
  auto start = starts_.begin();
  for (const Row row : std::views::reverse(top_down_)) {
    CostVector& own = upward_[row];
    for (; start != starts_.end() && start->rank == ranks_[row]; ++start) {
      const Cost known = own.get(start->slot);
      if (ties == Ties::kCheapest ? start->cost < known : start->cost.weight < known.weight)
        own.set(start->slot, start->cost);
    }
    if (std::ranges::min(own.weight) < kInfinity) kernels.push(own, edges_of(row, direction), upward_.data());
  }
}

// Only a strictly lighter path drops a hub. So every lightest path survives, and ties end as they do in a table.
const std::array<std::vector<Hub>, CostVector::kSize>& Cone::find_hubs(Direction direction) {
  climb(direction);
  const VectorKernels kernels = VectorKernels::choose(false, Ties::kFirst);
  least_ = upward_;
  for (std::vector<Hub>& hubs : hubs_) hubs.clear();
  for (const Row row : top_down_) {
    kernels.pull(least_[row], edges_of(row, opposite(direction)), least_.data());
    for (std::size_t slot = 0; slot < CostVector::kSize; ++slot) {
      if (upward_[row].weight[slot] <= std::min(least_[row].weight[slot], kInfinity - 1))
        hubs_[slot].push_back({ranks_[row], upward_[row].get(slot)});
    }
  }
  return hubs_;
}

}  // namespace waymark
