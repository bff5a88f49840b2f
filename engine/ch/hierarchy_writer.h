#pragma once

#include <functional>
#include <vector>

#include "engine/ch/hierarchy.h"

namespace waymark {

// Makes a Hierarchy's records, from the greatest rank to the smallest, so that a shortcut's halves come before it.
class HierarchyWriter {
 public:
  // `rank_of` gives each vertex another rank.
  HierarchyWriter(Hierarchy& hierarchy, const Array<Rank>& rank_of, std::size_t edge_count);

  // The least weights between the first `size` ranks. It comes before all edges.
  void write_top(std::uint32_t size, const std::function<Weight(Rank from, Rank to)>& weight_between);

  // These add an edge to the vertex in hand, in any order.
  void add_original(Direction direction, const ChEdge& edge, std::uint32_t payload);
  void add_shortcut(Direction direction, Rank head, Rank middle);

  // Goes on to the next smaller rank. Throws kTooBig for a vertex with tens of thousands of edges.
  void close_record();

 private:
  struct Entry {
    Direction direction;
    ChEdge edge;
    Record::Halves halves;
  };

  Hierarchy& hierarchy_;
  BitWriter writer_;
  Rank rank_;
  std::vector<Entry> entries_;
};

}  // namespace waymark
