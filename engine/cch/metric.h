#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "engine/cch/dissection.h"
#include "engine/cch/pair_array.h"
#include "engine/graph/direction.h"
#include "engine/graph/network.h"

namespace waymark {

// What an edge stands for: one move's arc, or the two edges that meet at a lower vertex.
class Via {
 public:
  static constexpr std::uint32_t kIdLimit = 1U << 31U;

  Via() = default;
  constexpr explicit Via(VertexId middle) : bits_(index(middle)) {}
  constexpr explicit Via(ArcId arc) : bits_(index(arc) | kIdLimit) {}
  explicit Via(PairArray::Pair pair) : bits_(pair.first * kIdLimit | pair.second) {}

  PairArray::Pair as_pair() const { return {bits_ / kIdLimit, bits_ % kIdLimit}; }
  bool is_arc() const { return bits_ >= kIdLimit; }
  ArcId arc() const { return id_at<ArcId>(bits_ - kIdLimit); }
  VertexId middle() const { return id_at<VertexId>(bits_); }

 private:
  std::uint32_t bits_;
};

// An entry of a front's matrix.
struct alignas(16) Shortest {
  Cost cost;
  Via via;
};

inline constexpr Shortest kNoPath = {kUnreachable, Via(VertexId{})};

// The edges between one block's vertices and those above them. Those that a lighter path is known to beat are left out.
struct MetricBlock {
  // The edges of one direction. Searches read their ends and weights alone, and the rest only for those that they
  // chose.
  struct Side {
    PairArray lists;     // By position in the block: its first edge, and how many it has.
    PairArray edges;     // The depth of the upper end, and the weight.
    PairArray measures;  // The duration and the distance.
    PairArray vias;      // 1 for an arc, and the id.

    // Calls `visit(depth, weight)` for each edge of a vertex, by rising depth.
    template <class Visit>
    void for_each_edge(std::uint32_t list, const Visit& visit) const {
      const PairArray::View own = edges.view();
      const auto [first, count] = lists.view()[list];
      for (const std::uint32_t edge : IdRange(first, first + count))
        visit(own[edge].first, static_cast<Weight>(own[edge].second));
    }

    std::uint32_t first_edge(std::uint32_t list) const { return lists.view()[list].first; }

    // Without the weight.
    Cost measures_of(std::uint32_t edge) const {
      const auto [duration, distance] = measures.view()[edge];
      return {0, static_cast<std::int32_t>(duration), static_cast<std::int32_t>(distance)};
    }

    Via via_of(std::uint32_t edge) const { return Via(vias.view()[edge]); }

    std::size_t bytes() const { return lists.bytes() + edges.bytes() + measures.bytes() + vias.bytes(); }
  };

  std::uint32_t first_position = 0;
  std::array<Side, 2> sides;  // By Direction.
  Array<Shortest> crossings;  // From each entrance of its top front to each exit, row after row.

  std::size_t bytes() const { return sides[0].bytes() + sides[1].bytes() + bytes_of(crossings); }
};

// A Dissection's edges under one set of costs. Metrics share the blocks in which they do not differ.
struct Metric {
  std::vector<std::shared_ptr<const MetricBlock>> blocks;

  const MetricBlock& operator[](BlockId block) const { return *blocks[index(block)]; }

  // Of the blocks that it does not share with `other`, if there is one.
  std::size_t bytes_beyond(const Metric* other) const {
    std::size_t bytes = bytes_of(blocks);
    for (std::size_t i = 0; i < blocks.size(); ++i) {
      if (blocks[i] && (other == nullptr || other->blocks[i] != blocks[i])) bytes += blocks[i]->bytes();
    }
    return bytes;
  }
};

struct MetricEdge {
  std::uint32_t position;  // Of its upper end.
  Weight weight;
  const MetricBlock::Side& side;
  std::uint32_t number;

  Cost cost() const { return Cost{weight, 0, 0} + side.measures_of(number); }
  Via via() const { return side.via_of(number); }
};

// Calls `visit(edge)` for each that a search in `direction` climbs from the vertex, the lowest end first.
template <class Visit>
void for_each_edge_up(const Dissection& dissection, const Metric& metric, VertexId vertex, Direction direction,
                      const Visit& visit) {
  const Dissection::Place place = dissection.places[vertex];
  const Dissection::Front* front = &dissection.fronts[place.front];
  const MetricBlock& block = metric[front->block];
  const MetricBlock::Side& side = block.sides[index(direction)];
  const auto [first, count] = side.lists.view()[place.position - block.first_position];
  for (std::uint32_t edge = first + count; edge-- > first;) {
    const auto [depth, weight] = side.edges.view()[edge];
    visit(MetricEdge{dissection.position_at(depth, front), static_cast<Weight>(weight), side, edge});
  }
}

}  // namespace waymark
