#pragma once

#include <algorithm>
#include <vector>

#include "engine/graph/direction.h"
#include "engine/graph/graph.h"
#include "engine/search/search.h"
#include "engine/search/seed.h"

namespace waymark {

using GraphSearch = Search<VertexId, Weight, DenseMap>;

// What a search from both ends knows of the way ahead: here, nothing.
struct Unguided {
  // The backward search's potential is this less the forward one's, so that both see the same reduced weights.
  static constexpr Weight kSpan = 0;

  static Weight potential(VertexId /*vertex*/) { return 0; }
  static Bounds bounds(VertexId /*vertex*/) { return {}; }
  static void prefetch(VertexId /*vertex*/) {}
};

// Point-to-point searches on the plain graph: Dijkstra and A*, from one end or from both.
// Each returns the least weight from any source to any target, or kInfinity, and calls
// `on_settle(vertex, direction, settled_so_far)` as it goes.
class GraphQuery {
 public:
  explicit GraphQuery(std::size_t vertex_count) : forward_(vertex_count), backward_(vertex_count) {}

  // `potential` bounds the weight from a vertex to the targets from below.
  template <class OnSettle, class Potential = NoPotential>
  Weight from_sources(const Graph& graph, Seeds sources, Seeds targets, const OnSettle& on_settle,
                      const Potential& potential = {}) {
    start(sources, targets, potential, NoPotential{});
    while (!forward_.done() && forward_.min_key() < best_) {
      const VertexId vertex = forward_.pop();
      on_settle(vertex, Direction::kForward, forward_.settled());
      // Looking through the few targets is cheaper than a second label for every settled vertex.
      if (std::ranges::find(targets, vertex, &Seed::vertex) != targets.end()) meet(vertex, forward_, backward_);
      forward_.relax(vertex, graph[vertex], potential);
    }
    return best_;
  }

  // `guide` has the members of Unguided.
  template <class OnSettle, class Guide = Unguided>
  Weight from_both_ends(const Graph& graph, const Graph& reverse, Seeds sources, Seeds targets,
                        const OnSettle& on_settle, const Guide& guide = {}) {
    const auto potential = [&](VertexId vertex) { return guide.potential(vertex); };
    const auto complement = [&](VertexId vertex) { return Guide::kSpan - guide.potential(vertex); };
    const auto step = [&](GraphSearch& near, GraphSearch& far, const Graph& edges, const auto& own_potential,
                          Weight Bounds::*rest) {
      const VertexId vertex = near.pop();
      on_settle(vertex, &near == &forward_ ? Direction::kForward : Direction::kBackward,
                near.settled() + far.settled());
      meet(vertex, near, far);
      if (best_ < kInfinity && near.cost(vertex) + guide.bounds(vertex).*rest >= best_) return;
      for (const Edge& edge : edges[vertex]) guide.prefetch(edge.head);
      near.relax(vertex, edges[vertex], own_potential);
    };
    start(sources, targets, potential, complement);
    while (!forward_.done() && !backward_.done() && forward_.min_key() + backward_.min_key() - Guide::kSpan < best_) {
      if (forward_.queue_size() <= backward_.queue_size()) {
        step(forward_, backward_, graph, potential, &Bounds::to_targets);
      } else {
        step(backward_, forward_, reverse, complement, &Bounds::from_sources);
      }
    }
    return best_;
  }

  // The vertices of the path that the last search found, which must exist.
  std::vector<VertexId> path() {
    std::vector<VertexId> vertices;
    for (VertexId at = meeting_; at != kNone<VertexId>; at = forward_.parent(at)) vertices.push_back(at);
    std::ranges::reverse(vertices);
    for (VertexId at = backward_.parent(meeting_); at != kNone<VertexId>; at = backward_.parent(at)) {
      vertices.push_back(at);
    }
    return vertices;
  }

  VertexId parent(VertexId reached, Direction direction) {
    return (direction == Direction::kForward ? forward_ : backward_).parent(reached);
  }

  void add_to(SearchStats& stats) const {
    forward_.add_to(stats);
    backward_.add_to(stats);
  }

 private:
  template <class Forward, class Backward>
  void start(Seeds sources, Seeds targets, const Forward& forward, const Backward& backward) {
    forward_.clear();
    backward_.clear();
    best_ = kInfinity;
    for (const Seed& seed : sources) forward_.offer(seed.vertex, seed.cost.weight, kNone<VertexId>, forward);
    for (const Seed& seed : targets) backward_.offer(seed.vertex, seed.cost.weight, kNone<VertexId>, backward);
  }

  void meet(VertexId vertex, GraphSearch& near, GraphSearch& far) {
    const auto* other = far.find(vertex);
    if (other == nullptr || near.cost(vertex) + other->cost >= best_) return;
    best_ = near.cost(vertex) + other->cost;
    meeting_ = vertex;
  }

  GraphSearch forward_;
  GraphSearch backward_;
  Weight best_ = kInfinity;
  VertexId meeting_ = kNone<VertexId>;
};

}  // namespace waymark
