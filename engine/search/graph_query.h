#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "engine/graph/direction.h"
#include "engine/graph/graph.h"
#include "engine/search/search.h"
#include "engine/search/seed.h"

namespace waymark {

using GraphSearch = Search<VertexId, Weight, DenseMap>;

// The whole state of a point-to-point search on the plain graph: a tree from each end, and the lightest path that joins
// them so far. The loops that grow the trees keep nothing of their own, so any of them can pause and be called again.
class GraphQuery {
 public:
  explicit GraphQuery(std::size_t vertex_count)
      : sides_{Side{GraphSearch(vertex_count)}, {GraphSearch(vertex_count)}} {}

  // The seeds must outlive the search.
  void start(Seeds sources, Seeds targets) {
    for (Side& side : sides_) side.tree.clear();
    sides_[0].seeds = sources;
    sides_[1].seeds = targets;
    is_planted_ = false;
    best_ = kInfinity;
    pause_at_ = UINT64_MAX;
  }

  // Puts the seeds into the trees, unless they are there already.
  template <class Forward, class Backward>
  void plant(const Forward& forward, const Backward& backward) {
    if (std::exchange(is_planted_, true)) return;
    for (const Seed& seed : sources()) sides_[0].tree.offer(seed.vertex, seed.cost.weight, kNone<VertexId>, forward);
    for (const Seed& seed : targets()) sides_[1].tree.offer(seed.vertex, seed.cost.weight, kNone<VertexId>, backward);
  }

  Seeds sources() const { return sides_[0].seeds; }
  Seeds targets() const { return sides_[1].seeds; }
  GraphSearch& tree(Direction direction) { return sides_[index(direction)].tree; }

  std::uint64_t settled() const { return sides_[0].tree.settled() + sides_[1].tree.settled(); }
  std::uint64_t peak_queue() const { return std::max(sides_[0].tree.peak_queue(), sides_[1].tree.peak_queue()); }

  // How many more vertices may be settled before the search pauses.
  std::uint64_t allowance() const { return pause_at_ - settled(); }
  void allow(std::uint64_t vertices) { pause_at_ = settled() + std::min(vertices, UINT64_MAX - settled()); }

  // Joins the trees at a vertex that the one in `direction` has settled, if that gives a lighter path.
  void meet(VertexId vertex, Direction direction) {
    const auto* other = tree(opposite(direction)).find(vertex);
    if (other == nullptr || tree(direction).cost(vertex) + other->cost >= best_) return;
    best_ = tree(direction).cost(vertex) + other->cost;
    meeting_ = vertex;
  }

  // kInfinity until the trees have met.
  Weight weight() const { return best_; }

  // The trees must have met.
  std::vector<VertexId> path() {
    GraphSearch& forward = tree(Direction::kForward);
    GraphSearch& backward = tree(Direction::kBackward);
    std::vector<VertexId> vertices;
    for (VertexId at = meeting_; at != kNone<VertexId>; at = forward.parent(at)) vertices.push_back(at);
    std::ranges::reverse(vertices);
    for (VertexId at = backward.parent(meeting_); at != kNone<VertexId>; at = backward.parent(at))
      vertices.push_back(at);
    return vertices;
  }

 private:
  // On cache lines of its own, because two threads may have one each.
  struct alignas(128) Side {
    GraphSearch tree;
    Seeds seeds{};
  };

  std::array<Side, 2> sides_;  // By Direction.
  bool is_planted_ = false;
  Weight best_ = kInfinity;
  VertexId meeting_ = kNone<VertexId>;
  std::uint64_t pause_at_ = UINT64_MAX;
};

}  // namespace waymark
