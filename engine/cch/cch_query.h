#pragma once

#include <vector>

#include "engine/cch/sweep.h"
#include "engine/search/path.h"
#include "waymark/algorithm.h"

namespace waymark {

// A point-to-point query in a customized hierarchy.
class CchQuery {
 public:
  // The least weight from any source to any target, or kInfinity. All arguments must outlive the call to `path`.
  Weight search(const Dissection& dissection, const Metric& metric, Seeds sources, Seeds targets);

  // After a search that succeeded: the cheapest of the paths that it found equally light, as CchTable picks it.
  Path path(bool with_arcs);

  void add_to(SearchStats& stats) const { stats.settled += forward_.steps().size() + backward_.steps().size(); }

 private:
  // Where the sweeps meet, as a step of each.
  struct Summit {
    std::size_t forward;
    std::size_t backward;
  };

  // An edge of the path, by the depths of its ends, and the one after it.
  struct Link {
    Via via;
    Depth from;
    Depth to;
    std::uint32_t next;
  };

  // A link that is a shortcut, and its middle's edges in either direction.
  struct Shortcut {
    std::uint32_t link;
    Depth middle;
    std::array<const MetricBlock::Edge*, 2> edges;
    std::array<const MetricBlock::Rest*, 2> rests;
  };

  std::vector<ArcId> unpack(const Summit& summit);
  Shortcut locate(std::uint32_t link) const;
  void split(const Shortcut& shortcut);
  void note(std::uint32_t link);

  const Dissection* dissection_ = nullptr;
  const Metric* metric_ = nullptr;
  Seeds sources_;
  Seeds targets_;
  Sweep forward_;
  Sweep backward_;
  Weight weight_ = kInfinity;
  std::vector<Summit> summits_;
  std::vector<Link> links_;
  std::vector<std::uint32_t> pending_;  // The links that are shortcuts.
  std::vector<Shortcut> located_;
};

}  // namespace waymark
