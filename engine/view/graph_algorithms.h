#pragma once

#include "engine/cch/hpa.h"
#include "engine/search/both_ends.h"
#include "engine/search/one_end.h"
#include "engine/search/two_threads.h"
#include "engine/search/weighted_astar.h"
#include "engine/view/view.h"

namespace waymark {

inline Overlay overlay_for(const View& view, const GraphQuery& query) {
  const ProfileData& profile = view.profile();
  return {profile.dissection(), profile.cells(), view.cell_metric(), view.roads(), query.sources(), query.targets()};
}

// Runs any algorithm but `ch` on a query that has been started. The rest is as for `search_from_one_end`.
template <class OnSettle>
bool search_graph(const View& view, Algorithm algorithm, double epsilon, GraphQuery& query, const OnSettle& on_settle) {
  const auto from_one_end = [&](const auto& way) { return search_from_one_end(query, way, on_settle); };
  const auto straight_line = [&] { return view.straight_line().towards(query.targets()); };
  const auto landmarks = [&] { return LandmarkBounds(view.landmarks(), query.sources(), query.targets()); };
  const auto both_ends = [&]<class Guide>(Guide guide) {
    return BothEnds<Guide>{view.graph(), view.reverse_graph(), std::move(guide)};
  };
  using Line = decltype(straight_line());
  switch (algorithm) {
    case Algorithm::kBidijkstra:
      return search_from_both_ends(query, both_ends(Unguided()), on_settle);
    case Algorithm::kAstar:
      if (epsilon > 1) return from_one_end(WeightedAlongEdges<Line>{view.graph(), straight_line(), epsilon});
      return from_one_end(AlongEdges<Line>{view.graph(), straight_line()});
    case Algorithm::kAlt:
      if (epsilon > 1)
        return search_from_both_ends(query, WeightedBothEnds<LandmarkBounds>{both_ends(landmarks()), epsilon},
                                     on_settle);
      return search_from_both_ends(query, both_ends(landmarks()), on_settle);
    case Algorithm::kParallelAlt:
      return search_on_two_threads(query, both_ends(landmarks()), view.profile().workers(), on_settle);
    case Algorithm::kHpa:
      return from_one_end(AcrossCells<Line>{overlay_for(view, query), straight_line()});
    default:
      return from_one_end(AlongEdges<>{view.graph()});
  }
}

}  // namespace waymark
