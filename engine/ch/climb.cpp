#include "engine/ch/climb.h"

#include <algorithm>

namespace waymark {

void Climb::run(const Hierarchy& hierarchy, Direction direction, Seeds seeds) {
  search_.clear();
  hubs_.clear();
  entrances_.clear();
  for (const Seed& seed : seeds) search_.offer(hierarchy.rank_of[seed.vertex], seed.cost);
  while (!search_.done()) {
    const Rank rank = search_.pop();
    const Hub hub = {rank, search_.cost(rank)};
    if (hierarchy.in_top(rank)) {
      entrances_.push_back(hub);
    } else if (!is_stalled(hierarchy, direction, hub)) {
      hubs_.push_back(hub);
      search_.relax(rank, hierarchy.up(rank, direction));
    }
  }
}

// Only a strictly lighter way stalls or prunes, so every lightest path survives for the tie-break.
bool Climb::is_stalled(const Hierarchy& hierarchy, Direction direction, const Hub& hub) {
  return std::ranges::any_of(hierarchy.up(hub.rank, opposite(direction)), [&](const ChEdge& edge) {
    const auto* above = search_.find(edge.head);
    return above != nullptr && above->cost.weight + edge.cost.weight < hub.cost.weight;
  });
}

void Climb::prune_entrances(const Hierarchy& hierarchy, Direction direction) {
  auto kept = entrances_.begin();
  for (const Hub& entrance : entrances_) {
    const bool bypassed = std::any_of(entrances_.begin(), kept, [&](const Hub& nearer) {
      return nearer.cost.weight + hierarchy.top_weight(nearer.rank, entrance.rank, direction) < entrance.cost.weight;
    });
    if (!bypassed) *kept++ = entrance;
  }
  entrances_.erase(kept, entrances_.end());
}

}  // namespace waymark
