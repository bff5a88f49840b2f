#include "engine/ch/climb.h"

#include <algorithm>

namespace waymark {

void Climb::start(const Hierarchy& hierarchy, Direction direction, Seeds seeds) {
  hierarchy_ = &hierarchy;
  direction_ = direction;
  search_.clear();
  hubs_.clear();
  entrances_.clear();
  for (const Seed& seed : seeds) reach(hierarchy.rank_of[seed.vertex], seed.cost, kNone<Rank>);
}

inline void Climb::reach(Rank rank, Cost cost, Rank parent) {
  if (hierarchy_->in_top(rank)) {
    if (search_.note(rank, cost, parent)) entrances_.push_back({rank, cost});
  } else if (search_.offer(rank, cost, parent)) {
    // Waiting for memory is most of a climb's time. A vertex's edges, both ways, span about four cache lines.
    const ChEdge* const edges = hierarchy_->up(rank, Direction::kForward).data();
    for (std::size_t line = 0; line < 4; ++line) __builtin_prefetch(edges + 4 * line);
  }
}

[[gnu::flatten]] bool Climb::step(Weight limit) {
  if (search_.done() || search_.min_key() > limit) return false;
  const Rank rank = search_.pop();
  const Hub hub = {rank, search_.cost(rank)};
  // Only a strictly lighter way stalls or prunes, so every lightest path survives for the tie-break.
  Weight from_above = kInfinity;
  for (const ChEdge& edge : hierarchy_->up(rank, opposite(direction_))) {
    from_above = std::min(from_above, search_.weight(edge.head) + edge.cost.weight);
  }
  if (from_above < hub.cost.weight) return true;
  hubs_.push_back(hub);
  for (const ChEdge& edge : hierarchy_->up(rank, direction_)) reach(edge.head, hub.cost + edge.cost, rank);
  return true;
}

void Climb::run(const Hierarchy& hierarchy, Direction direction, Seeds seeds) {
  start(hierarchy, direction, seeds);
  while (step()) {
  }
  finish();
}

void Climb::finish() {
  search_.stop();
  for (Hub& entrance : entrances_) entrance.cost = search_.cost(entrance.rank);
}

void Climb::prune_entrances(std::size_t rounds) {
  for (auto nearest = entrances_.begin(); nearest != entrances_.end() && rounds-- > 0; ++nearest) {
    std::iter_swap(nearest, std::ranges::min_element(nearest, entrances_.end(), {},
                                                     [](const Hub& hub) { return hub.cost.weight; }));
    auto kept = nearest + 1;
    for (const Hub entrance : std::span(kept, entrances_.end())) {
      *kept = entrance;
      kept += nearest->cost.weight + hierarchy_->top_weight(nearest->rank, entrance.rank, direction_) >=
                      entrance.cost.weight
                  ? 1
                  : 0;
    }
    entrances_.erase(kept, entrances_.end());
  }
}

}  // namespace waymark
