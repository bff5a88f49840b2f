#pragma once

#include <algorithm>
#include <array>

#include "engine/base/workers.h"
#include "engine/search/both_ends.h"

namespace waymark {

// `search_from_both_ends`, with a thread for each end. It goes in rounds: both trees grow by the same number of
// vertices without looking at each other, and then the caller's thread joins them. So labels need no atomics, and the
// result is the same whether or not a second thread was free. `on_settle` is called on the caller's thread.
template <class Guide, class OnSettle>
bool search_on_two_threads(GraphQuery& query, const BothEnds<Guide>& ends, const Workers& workers,
                           const OnSettle& on_settle) {
  // Short rounds pay too often for the hand-over, and long ones overshoot the meeting.
  constexpr std::uint64_t kShortestRound = 64;
  constexpr std::uint64_t kLongestRound = 1024;
  constexpr std::uint64_t kSettledPerStep = 16;

  std::array<std::vector<VertexId>, 2> settled;  // In this round, by Direction.
  const auto grow = [&]<Direction kDirection>(std::uint64_t count) {
    GraphSearch& tree = query.tree(kDirection);
    std::vector<VertexId> own = std::move(settled[index(kDirection)]);  // Off the cache line that both threads see.
    own.clear();
    while (own.size() < count && !tree.done()) ends.template relax<kDirection>(query, own.emplace_back(tree.pop()));
    settled[index(kDirection)] = std::move(own);
  };
  query.plant(potential_of<Direction::kForward>(ends), potential_of<Direction::kBackward>(ends));
  while (!ends_have_met(query, ends)) {
    if (query.allowance() == 0) return false;
    const std::uint64_t steps = std::clamp(query.settled() / kSettledPerStep, kShortestRound, kLongestRound);
    const std::uint64_t both = std::min(2 * steps, query.allowance());
    workers.both([&] { grow.template operator()<Direction::kForward>(both - both / 2); },
                 [&] { grow.template operator()<Direction::kBackward>(both / 2); });
    for (const Direction direction : {Direction::kForward, Direction::kBackward}) {
      for (const VertexId vertex : settled[index(direction)]) {
        on_settle(vertex, direction);
        query.meet(vertex, direction);
      }
    }
  }
  return true;
}

}  // namespace waymark
