#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/base/pool.h"
#include "engine/routing/routing_graph.h"
#include "engine/search/graph_query.h"
#include "engine/search/meter.h"

namespace waymark {

// Runs any of the algorithms behind one interface. For one thread at a time; it borrows its memory from the profile.
class Pathfinder {
 public:
  Pathfinder(const RoutingGraph& graph, Algorithm algorithm, Meter meter = {});

  // For the searches to come. It must be of the same profile.
  void set_graph(const RoutingGraph& graph);

  // For the searches to come, as a request's. Throws if it is out of range, or the algorithm takes none.
  void set_epsilon(double epsilon);

  // The least weight from any source to any target, or kInfinity. The seeds must outlive the call to `path`.
  Weight search(Seeds sources, Seeds targets);

  // The same in slices. `advance` settles at most that many vertices, except with `ch`, which cannot pause. It returns
  // the weight once the search is over.
  void start(Seeds sources, Seeds targets);
  std::optional<Weight> advance(std::uint64_t vertices);

  // What the last search found. Without `with_arcs`, the arcs may be left out.
  Path path(bool with_arcs);

  // Gives its memory back. Only `stats` may follow.
  void retire() {
    hierarchy_query_.reset();
    graph_query_.reset();
  }

  // The totals of all searches so far.
  const SearchStats& stats() const { return stats_; }

 private:
  Weight search_hierarchy();
  Path graph_path(bool with_arcs);

  const RoutingGraph* graph_;
  Meter meter_;
  double epsilon_ = 1;
  // One of these two.
  std::unique_ptr<PathQuery> hierarchy_query_;
  Pool<GraphQuery>::Loan graph_query_;
  Seeds sources_;
  Seeds targets_;
  SearchStats stats_;
};

// The algorithms that the profile's data supports, in the order of their enum.
std::vector<Algorithm> available_algorithms(const ProfileInfo& info);

inline bool needs_landmarks(Algorithm algorithm) {
  return algorithm == Algorithm::kAlt || algorithm == Algorithm::kParallelAlt;
}

inline bool takes_epsilon(Algorithm algorithm) {
  return algorithm == Algorithm::kAstar || algorithm == Algorithm::kAlt;
}

}  // namespace waymark
