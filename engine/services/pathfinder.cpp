#include "engine/services/pathfinder.h"

#include "waymark/error.h"

namespace waymark {
namespace {

template <class IsWanted>
std::size_t cheapest_seed(Seeds seeds, const IsWanted& is_wanted) {
  const auto cost = [&](const Seed& seed) { return is_wanted(seed.vertex) ? seed.cost : kUnreachable; };
  return static_cast<std::size_t>(std::ranges::min_element(seeds, {}, cost) - seeds.begin());
}

}  // namespace

std::vector<Algorithm> available_algorithms(const ProfileInfo& info) {
  std::vector algorithms = {Algorithm::kDijkstra, Algorithm::kBidijkstra, Algorithm::kAstar, Algorithm::kAlt,
                            Algorithm::kCh};
  if (info.landmark_count == 0) std::erase(algorithms, Algorithm::kAlt);
  return algorithms;
}

Pathfinder::Pathfinder(const ProfileData& profile, Algorithm algorithm)
    : profile_(profile), stats_{.algorithm = algorithm} {
  if (algorithm == Algorithm::kAlt && profile.info().landmark_count == 0) {
    throw Error(ErrorCode::kInvalidValue, "The algorithm alt needs landmarks, and this dataset was built without.");
  }
  if (algorithm == Algorithm::kCh) {
    ch_query_ = profile.ch_query();
  } else {
    graph_query_ = profile.graph_query();
  }
}

Weight Pathfinder::search(Seeds sources, Seeds targets) {
  if (sources.empty() || targets.empty()) return kInfinity;
  sources_ = sources;
  targets_ = targets;
  const Weight weight = ch_query_ ? ch_query_->search(sources, targets) : search_graph();
  ch_query_ ? ch_query_->add_to(stats_) : graph_query_->add_to(stats_);
  return weight;
}

Weight Pathfinder::search_graph() {
  const Graph& graph = profile_.graph();
  switch (stats_.algorithm) {
    case Algorithm::kBidijkstra:
      return graph_query_->from_both_ends(graph, profile_.reverse_graph(), sources_, targets_);
    case Algorithm::kAstar:
      return graph_query_->from_sources(graph, sources_, targets_, profile_.straight_line().towards(targets_));
    case Algorithm::kAlt:
      return graph_query_->from_both_ends(graph, profile_.reverse_graph(), sources_, targets_,
                                          LandmarkBounds(profile_.landmarks(), sources_, targets_));
    default:
      return graph_query_->from_sources(graph, sources_, targets_);
  }
}

Path Pathfinder::path(bool with_arcs) {
  Path path{};
  if (ch_query_) {
    const ChQuery::Path found = ch_query_->choose_path();
    const auto& rank_of = profile_.hierarchy().rank_of;
    path.cost = found.cost;
    path.source = cheapest_seed(sources_, [&](VertexId vertex) { return rank_of[vertex] == found.first; });
    path.target = cheapest_seed(targets_, [&](VertexId vertex) { return rank_of[vertex] == found.last; });
    if (with_arcs) {
      const auto payloads = ch_query_->unpack();
      path.arcs.resize(payloads.size());
      std::ranges::transform(payloads, path.arcs.begin(), id_at<ArcId>);
    }
    return path;
  }

  const std::vector<VertexId> vertices = graph_query_->path();
  path.source = cheapest_seed(sources_, [&](VertexId vertex) { return vertex == vertices.front(); });
  path.target = cheapest_seed(targets_, [&](VertexId vertex) { return vertex == vertices.back(); });
  path.cost = sources_[path.source].cost + targets_[path.target].cost;
  for (std::size_t i = 1; i < vertices.size(); ++i) {
    const Move& move = profile_.network().best_move(vertices[i - 1], vertices[i]);
    path.cost = path.cost + profile_.network().cost(move);
    path.arcs.push_back(move.arc);
  }
  return path;
}

}  // namespace waymark
