#pragma once

#include <array>
#include <cstdint>

#include "engine/base/packed.h"
#include "engine/graph/graph.h"

namespace waymark {

enum class FrontId : std::uint32_t {};
enum class BlockId : std::uint32_t {};

// How many vertices lie above one, on its way to the root. It tells apart all that one search meets at a time.
using Depth = std::uint16_t;

// The part of a customizable hierarchy (CCH) that no weight changes: the graph, cut in two again and again.
//
// A *front* holds the vertices that separate a cell's two halves, or all of a small cell's. Contracting them joins only
// the front's own vertices and the cell's border, so it happens in one dense matrix. Its rows are the entrances and
// then the own vertices, its columns the exits and then the own vertices, all by rising depth. What is left of it, from
// entrances to exits, passes to the front above.
//
// A *block* is a small subtree or one large front: the unit that is customized again, and shared between metrics.
// Vertices, fronts and blocks are all numbered children first.
struct Dissection {
  static constexpr std::size_t kDepthBits = 14;
  static constexpr std::size_t kDepths = std::size_t{1} << kDepthBits;

  struct Place {
    FrontId front;
    std::uint32_t position;  // In `order`.
  };

  struct Front {
    std::uint32_t first_position;
    Depth size;
    Depth end_depth;  // One more than that of its first vertex.
    FrontId parent;
    std::array<FrontId, 2> children;  // kNone in a leaf.
    BlockId block;

    Depth depth_of(std::uint32_t position) const {
      return static_cast<Depth>(end_depth - 1 - (position - first_position));
    }
  };

  // Where a move starts out in the matrix of its lower end.
  struct Input {
    std::uint32_t move;
    std::uint32_t row;
    std::uint32_t column;
  };

  Packed<std::size_t, VertexId> order;  // Of contraction.
  Stored<VertexId, Place> places;
  Stored<FrontId, Front> fronts;
  StoredLists<FrontId, Depth> entrances;  // The vertices above a cell with a move into it.
  StoredLists<FrontId, Depth> exits;
  Stored<std::size_t, std::uint32_t> first_input;  // By front, and one more.
  Packed<std::size_t, Input> inputs;
  Array<FrontId> first_front;  // By block, and one more.

  std::size_t block_count() const { return first_front.size() - 1; }
  IdRange<FrontId> fronts_in(BlockId block) const { return {first_front[index(block)], first_front[index(block) + 1]}; }

  FrontId top_of(BlockId block) const { return id_at<FrontId>(index(first_front[index(block) + 1]) - 1); }

  // Whether the block is a whole subtree, and not a front above others.
  bool is_cell(BlockId block) const { return fronts[first_front[index(block)]].children[0] == kNone<FrontId>; }

  // kNone for the root.
  BlockId block_above(BlockId block) const {
    const FrontId parent = fronts[top_of(block)].parent;
    return parent == kNone<FrontId> ? kNone<BlockId> : fronts[parent].block;
  }

  Depth depth_of(VertexId vertex) const {
    const Place place = places[vertex];
    return fronts[place.front].depth_of(place.position);
  }

  // The position at `depth` on the way from `front` to the root. Leaves `front` at that vertex's, for a lesser depth.
  std::uint32_t position_at(std::uint32_t depth, const Front*& front) const {
    while (depth + front->size < front->end_depth) front = &fronts[front->parent];
    return front->first_position + front->end_depth - 1 - depth;
  }

  VertexId climb_to(std::uint32_t depth, const Front*& front) const { return order[position_at(depth, front)]; }
};

}  // namespace waymark
