#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "engine/cch/dissection.h"
#include "engine/graph/network.h"

namespace waymark {

// What an edge stands for: one move's arc, or the two edges that meet at a lower vertex.
class Via {
 public:
  static constexpr std::uint32_t kIdLimit = 1U << 31U;

  Via() = default;
  constexpr explicit Via(VertexId middle) : bits_(index(middle)) {}
  constexpr explicit Via(ArcId arc) : bits_(index(arc) | kIdLimit) {}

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
  // Searches read these alone, and the rest only for the edges that they chose.
  struct Edge {
    std::uint32_t depth;  // Of its upper end.
    Weight weight;
  };

  struct Rest {
    std::int32_t duration;
    std::int32_t distance;
    Via via;
  };

  struct Side {
    Lists<std::uint32_t, Edge> edges;  // By position in the block.
    Array<Rest> rests;                 // By edge.
  };

  std::uint32_t first_position = 0;
  std::array<Side, 2> sides;  // By Direction.
  Array<Shortest> crossings;  // From each entrance of its top front to each exit, row after row.

  std::size_t bytes() const {
    const auto& [up, down] = sides;
    return bytes_of(up.edges.first, up.edges.items, up.rests, down.edges.first, down.edges.items, down.rests,
                    crossings);
  }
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

}  // namespace waymark
