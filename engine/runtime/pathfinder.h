#pragma once

#include <vector>

#include "engine/runtime/view.h"
#include "engine/search/meter.h"

namespace waymark {

// Runs any of the algorithms behind one interface. For one thread; it borrows its memory from the profile.
class Pathfinder {
 public:
  Pathfinder(const View& view, Algorithm algorithm, Meter meter = {});

  // The least weight from any source to any target, or kInfinity. The seeds must outlive the call to `path`.
  Weight search(Seeds sources, Seeds targets);

  // What the last search found. Without `with_arcs`, the arcs may be left out.
  Path path(bool with_arcs);

  // The totals of all searches so far.
  const SearchStats& stats() const { return stats_; }

 private:
  Path hierarchy_path(bool with_arcs);
  Path graph_path();

  const View& view_;
  Meter meter_;
  // One of these three.
  Pool<ChQuery>::Loan ch_query_;
  Pool<CchQuery>::Loan cch_query_;
  Pool<GraphQuery>::Loan graph_query_;
  Seeds sources_;
  Seeds targets_;
  SearchStats stats_;
};

// The algorithms that the profile's data supports, slowest first.
std::vector<Algorithm> available_algorithms(const ProfileInfo& info);

}  // namespace waymark
