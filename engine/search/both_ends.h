#pragma once

#include "engine/search/graph_query.h"

namespace waymark {

// What a search from both ends knows of the way ahead: here, nothing.
struct Unguided {
  // The backward search's potential is this less the forward one's, so that both see the same reduced weights.
  static constexpr Weight kSpan = 0;

  static Weight potential(VertexId /*vertex*/) { return 0; }
  static Bounds bounds(VertexId /*vertex*/) { return {}; }
  static void prefetch(VertexId /*vertex*/) {}
};

template <Direction kDirection, class Ends>
auto potential_of(const Ends& ends) {
  return [&ends](VertexId vertex) { return ends.template potential<kDirection>(vertex); };
}

// How bidirectional Dijkstra and ALT go on from a vertex. `guide` has the members of Unguided.
template <class Guide>
struct BothEnds {
  static constexpr Weight kSpan = Guide::kSpan;

  const Graph& graph;
  const Graph& reverse;
  Guide guide;

  template <Direction kDirection>
  const Graph& edges() const {
    return kDirection == Direction::kForward ? graph : reverse;
  }

  template <Direction kDirection>
  Weight potential(VertexId vertex) const {
    return kDirection == Direction::kForward ? guide.potential(vertex) : kSpan - guide.potential(vertex);
  }

  // Whether a path through the vertex could beat the best so far. If so, starts to fetch what its edges will need.
  template <Direction kDirection>
  bool is_promising(GraphQuery& query, VertexId vertex) const {
    constexpr Weight Bounds::*kRest = kDirection == Direction::kForward ? &Bounds::to_targets : &Bounds::from_sources;
    if (query.weight() < kInfinity &&
        query.tree(kDirection).cost(vertex) + guide.bounds(vertex).*kRest >= query.weight())
      return false;
    prefetch_beyond<kDirection>(query, vertex);
    return true;
  }

  template <Direction kDirection>
  [[gnu::always_inline]] void prefetch_beyond(GraphQuery& query, VertexId vertex) const {
    for (const Edge& edge : edges<kDirection>()[vertex]) {
      guide.prefetch(edge.head);
      query.tree(kDirection).prefetch(edge.head);
      __builtin_prefetch(edges<kDirection>()[edge.head].data());
    }
  }

  // Whether to stop, given the least weight that the queues' keys promise.
  static bool is_enough(Weight best, std::int64_t promised) { return promised >= best; }

  // Touches only the tree in `kDirection`.
  template <Direction kDirection>
  void relax(GraphQuery& query, VertexId vertex) const {
    if (is_promising<kDirection>(query, vertex))
      query.tree(kDirection).relax(vertex, edges<kDirection>()[vertex], potential_of<kDirection>(*this));
  }
};

// Whether the search is over. Every vertex settled so far must have been offered to `meet`.
template <class Ends>
bool ends_have_met(GraphQuery& query, const Ends& ends) {
  GraphSearch& forward = query.tree(Direction::kForward);
  GraphSearch& backward = query.tree(Direction::kBackward);
  return forward.done() || backward.done() ||
         ends.is_enough(query.weight(), forward.min_key() + backward.min_key() - Ends::kSpan);
}

// Grows whichever tree has fewer vertices waiting. Otherwise as `search_from_one_end`.
template <class Ends, class OnSettle>
[[gnu::flatten]] bool search_from_both_ends(GraphQuery& query, const Ends& ends, const OnSettle& on_settle) {
  const auto step = [&]<Direction kDirection>() {
    const VertexId vertex = query.tree(kDirection).pop();
    on_settle(vertex, kDirection);
    query.meet(vertex, kDirection);
    ends.template relax<kDirection>(query, vertex);
  };
  query.plant(potential_of<Direction::kForward>(ends), potential_of<Direction::kBackward>(ends));
  for (std::uint64_t allowed = query.allowance(); !ends_have_met(query, ends); --allowed) {
    if (allowed == 0) return false;
    if (query.tree(Direction::kForward).queue_size() <= query.tree(Direction::kBackward).queue_size()) {
      step.template operator()<Direction::kForward>();
    } else {
      step.template operator()<Direction::kBackward>();
    }
  }
  return true;
}

}  // namespace waymark
