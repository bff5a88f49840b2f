#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/graph/shapes.h"

namespace waymark {

// Some junctions and the segments between them, as an undirected graph with its own numbers.
struct Cell {
  struct Node {
    JunctionId junction;
    float east;  // In any unit of length.
    float north;
  };

  // Each segment has one of these at either end.
  struct End {
    std::uint32_t other_node;
    std::uint32_t other_end;
  };

  static constexpr std::uint8_t kDropped = 2;

  Array<Node> nodes;
  Lists<std::uint32_t, End> ends;  // By node.

  // The nodes for which `sides` holds `side`.
  Cell part(std::span<const std::uint8_t> sides, std::uint8_t side) const;
};

Cell whole_network(const Network& network, const Shapes& shapes);

}  // namespace waymark
