#include "engine/ch/climb.h"

#include <algorithm>
#include <cstring>

namespace waymark {

void Climb::start(const Hierarchy& hierarchy, Direction direction, Seeds seeds) {
  hierarchy_ = &hierarchy;
  direction_ = direction;
  search_.clear();
  std::memset(glances_.data(), 0x3f, sizeof glances_);  // No rank is that great.
  hubs_.clear();
  entrances_.clear();
  for (const Seed& seed : seeds) reach(hierarchy.rank_of[seed.vertex], seed.cost, kNone<Rank>);
}

inline void Climb::reach(Rank rank, Cost cost, Rank parent) {
  glance_at(rank) = std::int64_t{index(rank)} << 32U | std::min<std::int64_t>(cost.weight, weight_at_a_glance(rank));
  if (hierarchy_->in_top(rank)) {
    if (search_.note(rank, cost, parent)) entrances_.push_back({rank, cost});
  } else if (search_.offer(rank, cost, parent)) {
    // Waiting for memory is most of a climb's time. What a search reads of a record spans about three cache lines.
    hierarchy_->records.prefetch(hierarchy_->addresses[rank], 3);
  }
}

[[gnu::flatten]] bool Climb::step(Weight limit) {
  if (search_.done() || search_.min_key() > limit) return false;
  const Rank rank = search_.pop();
  const Hub hub = {rank, search_.cost(rank)};
  // Only a strictly lighter way stalls or prunes, so every lightest path survives for the tie-break.
  std::int64_t from_above = kInfinity;
  const Record record = hierarchy_->record(rank);
  for (const std::uint32_t number : record.numbers(opposite(direction_))) {
    const auto [head, weight] = record.head_and_weight(number, rank);
    from_above = std::min(from_above, weight_at_a_glance(head) + weight);
  }
  if (from_above < hub.cost.weight) return true;
  hubs_.push_back(hub);

  // Most edges improve nothing. Sorting them out first takes no branch, which would be taken at random.
  if (promising_.size() < record.size()) promising_.resize(record.size());
  std::size_t count = 0;
  for (const std::uint32_t number : record.numbers(direction_)) {
    const auto [head, weight] = record.head_and_weight(number, rank);
    promising_[count] = number;
    count += hub.cost.weight + weight <= weight_at_a_glance(head) ? 1 : 0;
  }
  for (const std::uint32_t number : std::span(promising_).first(count)) {
    const ChEdge edge = record.edge(number, rank);
    reach(edge.head, hub.cost + edge.cost, rank);
  }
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
