#pragma once

#include <vector>

#include "engine/cch/sweep.h"
#include "engine/cch/unpacker.h"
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

  const Sweep& sweep(Direction side) const { return side == Direction::kForward ? forward_ : backward_; }
  void add_to(SearchStats& stats) const { stats.settled += forward_.steps().size() + backward_.steps().size(); }

 private:
  // Where the sweeps meet, as a step of each.
  struct Summit {
    std::size_t forward;
    std::size_t backward;
  };

  std::vector<ArcId> unpack(const Summit& summit);

  const Dissection* dissection_ = nullptr;
  const Metric* metric_ = nullptr;
  Seeds sources_;
  Seeds targets_;
  Sweep forward_;
  Sweep backward_;
  Weight weight_ = kInfinity;
  std::vector<Summit> summits_;
  std::vector<Hop> hops_;
  Unpacker unpacker_;
};

}  // namespace waymark
