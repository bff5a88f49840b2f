#pragma once

#include <span>
#include <vector>

#include "engine/cch/metric.h"

namespace waymark {

// An edge of a customized hierarchy or a crossing of a cell, by the depths of its ends.
struct Hop {
  Via via;
  Depth from;
  Depth to;
};

// Turns hops into the arcs that they stand for, in memory that it keeps.
class Unpacker {
 public:
  // Each hop must be a lightest path between its ends: the halves of another may have been pruned.
  std::vector<ArcId> unpack(const Dissection& dissection, const Metric& metric, std::span<const Hop> hops);

 private:
  struct Link {
    Hop hop;
    std::uint32_t next;
  };

  // A link that is a shortcut, and its middle's edges in either direction.
  struct Shortcut {
    std::uint32_t link;
    Depth middle;
    const MetricBlock* block;
    std::array<std::uint32_t, 2> first_edges;
  };

  Shortcut locate(std::uint32_t link) const;
  void split(const Shortcut& shortcut);
  void note(std::uint32_t link);

  const Dissection* dissection_ = nullptr;
  const Metric* metric_ = nullptr;
  std::vector<Link> links_;
  std::vector<std::uint32_t> pending_;  // The links that are shortcuts.
  std::vector<Shortcut> located_;
};

}  // namespace waymark
