#pragma once

#include "engine/runtime/view.h"

namespace waymark {

// Runs one of the algorithms that search the view's plain graph. `on_settle` is as for GraphQuery.
template <class OnSettle>
Weight search_graph(const View& view, Algorithm algorithm, GraphQuery& query, Seeds sources, Seeds targets,
                    const OnSettle& on_settle) {
  const Graph& graph = view.graph();
  switch (algorithm) {
    case Algorithm::kBidijkstra:
      return query.from_both_ends(graph, view.reverse_graph(), sources, targets, on_settle);
    case Algorithm::kAstar:
      return query.from_sources(graph, sources, targets, on_settle, view.straight_line().towards(targets));
    case Algorithm::kAlt:
      return query.from_both_ends(graph, view.reverse_graph(), sources, targets, on_settle,
                                  LandmarkBounds(view.landmarks(), sources, targets));
    default:
      return query.from_sources(graph, sources, targets, on_settle);
  }
}

}  // namespace waymark
