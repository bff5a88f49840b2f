#pragma once

#include <cstdint>

#include "engine/cch/dissection.h"

namespace waymark {

// The lowest blocks of a dissection, as HPA* sees them. No move joins two cells: between them lie the *border*
// vertices, which are in none. A cell's crossings lead from each of its entrances to each of its exits.
struct Cells {
  // A border vertex as an entrance of a cell.
  struct Door {
    BlockId cell;
    std::uint32_t first_crossing;
  };

  explicit Cells(const Dissection& dissection);

  std::size_t bytes() const { return bytes_of(cell_of, doors.first, doors.items, exits.first, exits.items); }

  IdArray<VertexId, BlockId> cell_of;  // kNone on the border.
  Lists<VertexId, Door> doors;
  Lists<BlockId, VertexId> exits;  // In the order of each door's crossings.
};

}  // namespace waymark
