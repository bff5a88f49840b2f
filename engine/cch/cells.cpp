#include "engine/cch/cells.h"

namespace waymark {

Cells::Cells(const Dissection& dissection) : cell_of(dissection.places.size()) {
  const IdRange<BlockId> blocks(dissection.block_count());
  const auto for_each_of = [&](const StoredLists<FrontId, Depth>& borders, BlockId block, const auto& visit) {
    if (!dissection.is_cell(block)) return;
    for (const Depth depth : borders[dissection.top_of(block)]) {
      const Dissection::Front* front = &dissection.fronts[dissection.top_of(block)];
      visit(dissection.climb_to(depth, front));
    }
  };
  for (const VertexId vertex : cell_of.ids()) {
    const BlockId block = dissection.fronts[dissection.places[vertex].front].block;
    cell_of[vertex] = dissection.is_cell(block) ? block : kNone<BlockId>;
  }
  for (const BlockId block : blocks) {
    for_each_of(dissection.exits, block, [&](VertexId exit) { exits.items.push_back(exit); });
    exits.close_list("exits of cells");
  }
  doors = group_into_lists<VertexId, Door>(cell_of.size(), [&](const auto& add) {
    for (const BlockId block : blocks) {
      std::uint32_t row = 0;
      for_each_of(dissection.entrances, block, [&](VertexId entrance) {
        add(entrance, Door{block, row++ * static_cast<std::uint32_t>(exits[block].size())});
      });
    }
  });
}

}  // namespace waymark
