#pragma once

#include <cstdint>
#include <optional>

#include "engine/search/path.h"
#include "engine/search/seed.h"
#include "engine/weighting/weighting.h"

namespace waymark {

// Every vertex's next move towards one set of targets, and its cost from there. Safe to read from many threads.
class FlowTree {
 public:
  // `weights` are the least from each vertex to the targets.
  FlowTree(const Weighting& weighting, Seeds targets, const IdArray<VertexId, Weight>& weights);

  // The lightest path from any source, by look-ups alone. If it has more than `most_arcs`, the rest and the target are
  // left out; the cost is whole.
  std::optional<Path> path(Seeds sources, std::size_t most_arcs) const;

  // How many vertices have a way to the targets.
  std::size_t size() const { return size_; }

 private:
  static constexpr std::uint32_t kNowhere = UINT32_MAX;

  struct Entry {
    Cost cost;
    std::uint32_t next;  // A move's position, or the number of moves plus a target's index.
  };

  void choose_moves(const Weighting& weighting, const IdArray<VertexId, Weight>& weights);
  void add_up(const IdArray<VertexId, Weight>& weights);

  const Stored<std::size_t, Move>& moves_;
  IdArray<VertexId, Entry> entries_;
  std::size_t size_ = 0;
};

}  // namespace waymark
