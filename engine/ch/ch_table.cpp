#include "engine/ch/ch_table.h"

namespace waymark {
namespace {

constexpr std::size_t kTargetsPerBlock = 32;

// Each round reads a column of the top's table, and saves an edge in every batch for each entrance that it drops.
constexpr std::size_t kPruningRounds = 2;

// The backward climbs of one block of targets.
struct Descents {
  Lists<std::uint32_t, ChEdge> exits;
  Lists<std::uint32_t, Hub> hubs;
  SearchStats stats;
};

Descents descend_to(const Hierarchy& hierarchy, std::span<const std::vector<Seed>> targets) {
  Descents descents;
  Climb climb;
  for (const std::vector<Seed>& target : targets) {
    climb.run(hierarchy, Direction::kBackward, target);
    climb.prune_entrances(kPruningRounds);
    climb.search().add_to(descents.stats);
    for (const Hub& exit : climb.entrances()) descents.exits.items.push_back({exit.rank, exit.cost});
    descents.hubs.items.insert(descents.hubs.items.end(), climb.hubs().begin(), climb.hubs().end());
    descents.exits.close_list("table exits");
    descents.hubs.close_list("table hubs");
  }
  return descents;
}

}  // namespace

ChTable::ChTable(const Hierarchy& hierarchy, std::span<const std::vector<Seed>> targets, const Workers& workers,
                 SearchStats& stats)
    : hierarchy_(hierarchy) {
  std::vector<Descents> blocks((targets.size() + kTargetsPerBlock - 1) / kTargetsPerBlock);
  workers.for_blocks(targets.size(), kTargetsPerBlock, [&](std::size_t begin, std::size_t end) {
    blocks[begin / kTargetsPerBlock] = descend_to(hierarchy, targets.subspan(begin, end - begin));
  });

  std::uint32_t bucket_count = 0;
  std::vector<std::pair<std::uint32_t, ChEdge>> entries;
  for (const Descents& block : blocks) {
    add_stats(stats, block.stats);
    for (const std::uint32_t target : block.hubs.ids()) {
      for (const Hub& hub : block.hubs[target]) {
        const auto [bucket, added] = bucket_of_.find_or_add(hub.rank);
        if (added) bucket = bucket_count++;
        entries.emplace_back(bucket, ChEdge{id_at<Rank>(exits_.size()), hub.cost});
      }
      exits_.items.insert(exits_.items.end(), block.exits[target].begin(), block.exits[target].end());
      exits_.close_list("table exits");
    }
  }
  buckets_ = group_into_lists<std::uint32_t, ChEdge>(bucket_count, [&](const auto& add) {
    for (const auto& [bucket, edge] : entries) add(bucket, edge);
  });
  select_top();
}

void ChTable::select_top() {
  std::vector<std::uint8_t> needed(hierarchy_.top_size);
  for (const ChEdge& exit : exits_.items) needed[index(exit.head)] = 1;
  for (std::uint32_t rank = hierarchy_.top_size; rank-- > 0;) {
    if (needed[rank] == 0) continue;
    needed_top_.push_back(id_at<Rank>(rank));
    for (const ChEdge& edge : hierarchy_.up(id_at<Rank>(rank), Direction::kBackward)) needed[index(edge.head)] = 1;
  }
  std::ranges::reverse(needed_top_);
}

std::span<Lanes> ChTable::compute(std::span<const std::vector<Seed>> sources, bool with_distances, Workspace& workspace,
                                  SearchStats& stats) const {
  const LaneKernels kernels = LaneKernels::choose(with_distances);
  enter_sources(sources, workspace, stats);
  sweep_top(kernels, workspace);

  workspace.columns.resize(exits_.size());
  for (const std::uint32_t target : exits_.ids()) {
    workspace.columns[target] = Lanes::unreachable();
    kernels.pull(workspace.columns[target], exits_[target], workspace.top.data());
  }
  for (std::size_t row = 0; row < workspace.hubs.size(); ++row) {
    kernels.push(workspace.hubs[row], buckets_[workspace.hub_buckets[row]], workspace.columns.data());
  }
  return workspace.columns;
}

// Climbs from each source, and notes its costs in its own lane: at the top's entrances, and at hubs with a bucket.
void ChTable::enter_sources(std::span<const std::vector<Seed>> sources, Workspace& workspace,
                            SearchStats& stats) const {
  workspace.top.assign(hierarchy_.top_size, Lanes::unreachable());
  workspace.top_reached.assign(hierarchy_.top_size, 0);
  workspace.hubs.clear();
  workspace.hub_buckets.clear();
  workspace.bucket_rows.clear();
  for (std::size_t lane = 0; lane < sources.size(); ++lane) {
    workspace.climb.run(hierarchy_, Direction::kForward, sources[lane]);
    workspace.climb.search().add_to(stats);
    for (const Hub& entrance : workspace.climb.entrances()) {
      workspace.top[index(entrance.rank)].set(lane, entrance.cost);
      workspace.top_reached[index(entrance.rank)] = 1;
    }
    for (const Hub& hub : workspace.climb.hubs()) {
      const std::uint32_t* bucket = bucket_of_.find(hub.rank);
      if (bucket == nullptr) continue;
      const auto [row, added] = workspace.bucket_rows.find_or_add(*bucket);
      if (added) {
        row = static_cast<std::uint32_t>(workspace.hubs.size());
        workspace.hubs.push_back(Lanes::unreachable());
        workspace.hub_buckets.push_back(*bucket);
      }
      workspace.hubs[row].set(lane, hub.cost);
    }
  }
}

void ChTable::sweep_top(const LaneKernels& kernels, Workspace& workspace) const {
  Lanes* const top = workspace.top.data();
  for (std::uint32_t rank = hierarchy_.top_size; rank-- > 0;) {
    if (workspace.top_reached[rank] == 0) continue;
    const auto edges = hierarchy_.up(id_at<Rank>(rank), Direction::kForward);
    for (const ChEdge& edge : edges) workspace.top_reached[index(edge.head)] = 1;
    kernels.push(top[rank], edges, top);
  }
  for (const Rank rank : needed_top_) kernels.pull(top[index(rank)], hierarchy_.up(rank, Direction::kBackward), top);
}

}  // namespace waymark
