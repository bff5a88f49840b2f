#include "engine/cch/cch_table.h"

namespace waymark {

CchTable::CchTable(const Dissection& dissection, const Metric& metric, SeedLists targets, Pool<Workspace>& workspaces,
                   const Workers& workers, SearchStats& stats)
    : dissection_(dissection), metric_(metric), workspaces_(workspaces) {
  std::vector<std::vector<Hub>> hubs(targets.size());
  workers.for_blocks(targets.size(), CostVector::kSize, [&](std::size_t begin, std::size_t end) {
    const auto workspace = workspaces_.borrow();
    for (std::size_t i = begin; i < end; ++i) hubs[i] = find_hubs(Direction::kBackward, targets[i], *workspace);
  });
  for (const std::vector<Hub>& reached : hubs) stats.settled += reached.size();
  buckets_ = Buckets(hubs);
}

void CchTable::compute(SeedLists sources, bool with_distances, std::span<CostVector> columns,
                       SearchStats& stats) const {
  const auto workspace = workspaces_.borrow();
  workspace->batch.clear();
  for (std::size_t slot = 0; slot < sources.size(); ++slot) {
    buckets_.enter_source(slot, find_hubs(Direction::kForward, sources[slot], *workspace), workspace->batch);
    stats.settled += workspace->hubs.size();
  }
  std::ranges::fill(columns, CostVector::unreachable());
  buckets_.join(workspace->batch, VectorKernels::choose(with_distances), columns);
}

const std::vector<Hub>& CchTable::find_hubs(Direction direction, Seeds seeds, Workspace& workspace) const {
  Sweep& sweep = workspace.sweep;
  std::vector<Hub>& hubs = workspace.hubs;
  sweep.run(dissection_, metric_, direction, seeds);
  hubs.clear();
  for (const Sweep::Step& step : sweep.steps()) {
    Cost cost = step.before == Sweep::kSeed ? seeds[step.edge].cost : hubs[step.before].cost + sweep.measures_to(step);
    cost.weight = step.weight;
    hubs.push_back({id_at<Rank>(step.position), cost});
  }
  return hubs;
}

}  // namespace waymark
