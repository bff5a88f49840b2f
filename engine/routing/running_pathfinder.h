#pragma once

#include <optional>

#include "engine/routing/search_pools.h"
#include "engine/routing/timed_graphs.h"
#include "engine/search/path.h"
#include "engine/timed/running_clock.h"

namespace waymark {

// Finds paths while the clock runs. The answer is that of a time-dependent Dijkstra which keeps the lightest way to
// each vertex and never waits. The algorithms differ in the lower bound that guides it. For one thread.
//
// A source's duration counts from `start`. A target without an arc is its vertex.
class RunningPathfinder {
 public:
  using Targets = std::span<const Arrival>;

  // `graphs` must outlive it.
  RunningPathfinder(const TimedGraphs& graphs, Algorithm algorithm, Meter meter);

  // The best case over all time.
  const RoutingGraph& bound() const { return *bound_; }
  RunningClock& clock() { return clock_; }

  std::optional<Path> find(Ticks start, Seeds sources, Targets targets);

  // The costs to many places in one search, which is the quicker the better their `estimates` are. A cost is left out
  // where only `find` can tell, which includes those with an infinite estimate.
  std::vector<std::optional<Cost>> find_all(Ticks start, Seeds sources, std::span<const std::vector<Arrival>> places,
                                            std::span<const Cost> estimates);

  const SearchStats& stats() const { return stats_; }

 private:
  // A best case, and the heaviest path that it is sure to hold for.
  struct Guide {
    SharedGraph graph;
    std::optional<Period> missed{};  // Whose bound would have been tighter, but is not made yet.
    std::int64_t most_weight = kInfinity;
  };

  // The lightest way found so far to one place.
  struct Best {
    Cost cost = kUnreachable;
    std::size_t target = 0;
  };

  Guide guide_for(Ticks start, Seeds sources, Weight expected) const;
  Pool<CchPotential>::Loan potential_towards(const RoutingGraph& best_case, Seeds targets) const;
  void settle_up(const Guide& guide);
  Weight unavoidable_penalty(Cost estimate, Seeds sources, Targets targets) const;
  std::vector<Seed> least_seeds(const RoutingGraph& best_case, Targets targets) const;
  Cost cost_to(const Arrival& target, Cost at_vertex, Ticks start);
  Cost replay(const Path& path, Ticks start, Seeds sources, Targets targets);
  std::optional<Path> find_by_hierarchy(Ticks start, Seeds sources, Targets targets);
  Path path_to(const Best& best, Ticks start, Seeds sources, Targets targets);

  template <class Potential>
  std::optional<Path> search(Ticks start, Seeds sources, Targets targets, const Potential& potential,
                             std::int64_t most_weight = kInfinity);

  // Calls `on_settle(vertex)` for as long as `last_key()` is not passed.
  template <class Potential, class LastKey, class OnSettle>
  void grow(Ticks start, Seeds sources, const Potential& potential, const LastKey& last_key, const OnSettle& on_settle);

  const TimedGraphs& graphs_;
  SharedGraph bound_;
  const Network& network_;
  RunningClock clock_;
  Meter meter_;
  Pool<RunningTree>::Loan tree_;  // Null until a search needs it.
  SearchStats stats_;
};

}  // namespace waymark
