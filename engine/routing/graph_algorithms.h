#pragma once

#include "engine/cch/hpa.h"
#include "engine/routing/routing_graph.h"
#include "engine/search/both_ends.h"
#include "engine/search/one_end.h"
#include "engine/search/two_threads.h"
#include "engine/search/weighted_astar.h"

namespace waymark {

inline Overlay overlay_for(const RoutingGraph& graph, const GraphQuery& query) {
  const ProfileData& profile = graph.profile();
  return {profile.dissection(), profile.cells(), graph.cell_metric(),
          graph.weighting(),    query.sources(), query.targets()};
}

// Runs any algorithm but `ch` on a query that has been started. The rest is as for `search_from_one_end`.
template <class OnSettle>
bool search_graph(const RoutingGraph& graph, Algorithm algorithm, double epsilon, GraphQuery& query,
                  const OnSettle& on_settle) {
  const auto from_one_end = [&](const auto& way) { return search_from_one_end(query, way, on_settle); };
  const auto straight_line = [&] { return graph.straight_line().towards(query.targets()); };
  const auto landmarks = [&] { return LandmarkBounds(graph.landmarks(), query.sources(), query.targets()); };
  const auto both_ends = [&]<class Guide>(Guide guide) {
    return BothEnds<Guide>{graph.forward(), graph.backward(), std::move(guide)};
  };
  using Line = decltype(straight_line());
  switch (algorithm) {
    case Algorithm::kBidijkstra:
      return search_from_both_ends(query, both_ends(Unguided()), on_settle);
    case Algorithm::kAstar:
      if (epsilon > 1) return from_one_end(WeightedAlongEdges<Line>{graph.forward(), straight_line(), epsilon});
      return from_one_end(AlongEdges<Line>{graph.forward(), straight_line()});
    case Algorithm::kAlt:
      if (epsilon > 1)
        return search_from_both_ends(query, WeightedBothEnds<LandmarkBounds>{both_ends(landmarks()), epsilon},
                                     on_settle);
      return search_from_both_ends(query, both_ends(landmarks()), on_settle);
    case Algorithm::kParallelAlt:
      return search_on_two_threads(query, both_ends(landmarks()), graph.profile().workers(), on_settle);
    case Algorithm::kHpa:
      return from_one_end(AcrossCells<Line>{overlay_for(graph, query), straight_line()});
    default:
      return from_one_end(AlongEdges<>{graph.forward()});
  }
}

}  // namespace waymark
