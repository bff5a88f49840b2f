#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "engine/base/array.h"
#include "engine/base/cost.h"
#include "engine/graph/direction.h"
#include "engine/graph/graph.h"

namespace waymark {

// A vertex's place in the hierarchy. Every edge is kept at its less important end and names a smaller rank.
enum class Rank : std::uint32_t {};

struct ChEdge {
  Rank head;  // The more important end, whichever way the edge is travelled.
  Cost cost;
};

// A vertex that an upward search has settled.
struct Hub {
  Rank rank;
  Cost cost;
};

// What an edge stands for: one edge of the graph, or two other edges in the order travelled.
// Both halves are kept at the vertex between them, the second shortly before the first, so six bytes name them.
class Halves {
 public:
  static constexpr std::uint32_t kLargestGap = UINT16_MAX;

  Halves() = default;
  static Halves original(std::uint32_t payload) { return {payload, payload}; }
  Halves(std::uint32_t first, std::uint32_t second)
      : first_(std::bit_cast<decltype(first_)>(first)), gap_(static_cast<std::uint16_t>(first - second)) {}

  bool is_original() const { return gap_ == 0; }
  std::uint32_t payload() const { return first(); }

  // Positions among all edges.
  std::uint32_t first() const { return std::bit_cast<std::uint32_t>(first_); }
  std::uint32_t second() const { return first() - gap_; }

 private:
  std::array<std::uint16_t, 2> first_;
  std::uint16_t gap_;
};

// A contraction hierarchy: between any two vertices, some lightest path first climbs and then descends.
// The smallest ranks are its top, where a table holds the weight between every pair.
struct Hierarchy {
  IdArray<VertexId, Rank> rank_of;
  Lists<std::uint32_t, ChEdge> edges;  // Two lists for each rank: the edges that leave it, then those that enter it.
  Array<Halves> halves;                // By edge.
  std::uint32_t top_size = 0;
  Array<Weight> top_weights;  // Row after row.

  // The edges that a search in `direction` climbs from `rank`.
  std::span<const ChEdge> up(Rank rank, Direction direction) const { return edges[2 * index(rank) + index(direction)]; }

  bool in_top(Rank rank) const { return index(rank) < top_size; }
  Weight top_weight(Rank from, Rank to) const { return top_weights[std::size_t{index(from)} * top_size + index(to)]; }

  // The weight from `near` to `far` as a search in `direction` sees it.
  Weight top_weight(Rank near, Rank far, Direction direction) const {
    return direction == Direction::kForward ? top_weight(near, far) : top_weight(far, near);
  }

  // The position of the edge that climbs from `lower` to `upper`, which must exist.
  std::uint32_t edge_between(Rank lower, Rank upper, Direction direction) const {
    std::uint32_t position = edges.first[2 * index(lower) + index(direction)];
    while (edges.items[position].head != upper) ++position;
    return position;
  }
};

}  // namespace waymark
