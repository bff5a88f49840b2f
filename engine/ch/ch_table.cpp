#include "engine/ch/ch_table.h"

namespace waymark {
namespace {

constexpr std::size_t kTargetsPerBlock = 16;

// Each round reads a column of the top's table, and saves an edge in every batch for each entrance that it drops.
constexpr std::size_t kPruningRounds = 2;

}  // namespace

ChTable::ChTable(const Hierarchy& hierarchy, const TopEdges& top_edges, SeedLists targets, Pool<Workspace>& workspaces,
                 const Workers& workers, SearchStats& stats)
    : hierarchy_(hierarchy), top_edges_(top_edges), workspaces_(workspaces) {
  std::vector<std::vector<Hub>> hubs(targets.size());
  std::vector<std::vector<Hub>> exits(targets.size());
  std::vector<SearchStats> efforts(targets.size());
  workers.for_blocks(targets.size(), kTargetsPerBlock, [&](std::size_t begin, std::size_t end) {
    const auto workspace = workspaces_.borrow();
    Climb& climb = workspace->climb;
    for (std::size_t i = begin; i < end; ++i) {
      climb.run(hierarchy, Direction::kBackward, targets[i]);
      climb.prune_entrances(kPruningRounds);
      climb.search().add_to(efforts[i]);
      hubs[i] = climb.hubs();
      exits[i] = climb.entrances();
    }
  });
  for (std::size_t i = 0; i < targets.size(); ++i) {
    add_stats(stats, efforts[i]);
    for (const Hub& exit : exits[i]) exits_.items.push_back({exit.rank, exit.cost});
    exits_.close_list("table exits");
  }
  buckets_ = Buckets(hubs);
  select_top();
}

void ChTable::select_top() {
  std::vector<std::uint8_t> needed(hierarchy_.top_size);
  for (const ChEdge& exit : exits_.items) needed[index(exit.head)] = 1;
  for (std::uint32_t rank = hierarchy_.top_size; rank-- > 0;) {
    if (needed[rank] == 0) continue;
    needed_top_.push_back(id_at<Rank>(rank));
    for (const ChEdge& edge : top_edges_.up(id_at<Rank>(rank), Direction::kBackward)) needed[index(edge.head)] = 1;
  }
  std::ranges::reverse(needed_top_);
}

void ChTable::compute(SeedLists sources, bool with_distances, std::span<CostVector> columns, SearchStats& stats) const {
  const VectorKernels kernels = VectorKernels::choose(with_distances);
  const auto workspace = workspaces_.borrow();
  enter_sources(sources, *workspace, stats);
  sweep_top(kernels, *workspace);
  for (const std::uint32_t target : exits_.ids()) {
    columns[target] = CostVector::unreachable();
    kernels.pull(columns[target], exits_[target], workspace->top.data());
  }
  buckets_.join(workspace->hubs, kernels, columns);
}

// Climbs from each source, and notes its costs in its own slot: at the top's entrances, and at hubs with a bucket.
void ChTable::enter_sources(SeedLists sources, Workspace& workspace, SearchStats& stats) const {
  workspace.top.assign(hierarchy_.top_size, CostVector::unreachable());
  workspace.top_reached.assign(hierarchy_.top_size, 0);
  workspace.hubs.clear();
  for (std::size_t slot = 0; slot < sources.size(); ++slot) {
    workspace.climb.run(hierarchy_, Direction::kForward, sources[slot]);
    workspace.climb.search().add_to(stats);
    for (const Hub& entrance : workspace.climb.entrances()) {
      workspace.top[index(entrance.rank)].set(slot, entrance.cost);
      workspace.top_reached[index(entrance.rank)] = 1;
    }
    buckets_.enter_source(slot, workspace.climb.hubs(), workspace.hubs);
  }
}

void ChTable::sweep_top(const VectorKernels& kernels, Workspace& workspace) const {
  CostVector* const top = workspace.top.data();
  for (std::uint32_t rank = hierarchy_.top_size; rank-- > 0;) {
    if (workspace.top_reached[rank] == 0) continue;
    const auto edges = top_edges_.up(id_at<Rank>(rank), Direction::kForward);
    for (const ChEdge& edge : edges) workspace.top_reached[index(edge.head)] = 1;
    kernels.push(top[rank], edges, top);
  }
  for (const Rank rank : needed_top_) kernels.pull(top[index(rank)], top_edges_.up(rank, Direction::kBackward), top);
}

}  // namespace waymark
