#include "engine/runtime/pathfinder.h"

#include "engine/runtime/graph_algorithms.h"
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

Pathfinder::Pathfinder(const View& view, Algorithm algorithm, Meter meter)
    : view_(view), meter_(meter), stats_{.algorithm = algorithm} {
  const ProfileData& profile = view.profile();
  if (algorithm == Algorithm::kAlt && profile.info().landmark_count == 0) {
    throw Error(ErrorCode::kInvalidValue, "The algorithm alt needs landmarks, and this dataset was built without.");
  }
  if (algorithm != Algorithm::kCh) {
    graph_query_ = profile.scratch().graph_queries.borrow(profile.network().moves.size());
  } else if (view.metric() != nullptr) {
    cch_query_ = profile.scratch().cch_queries.borrow();
  } else {
    ch_query_ = profile.scratch().ch_queries.borrow(&profile.hierarchy());
  }
}

Weight Pathfinder::search(Seeds sources, Seeds targets) {
  if (sources.empty() || targets.empty()) return kInfinity;
  sources_ = sources;
  targets_ = targets;
  const auto counted = [&](Weight weight, auto& query) {
    const std::uint64_t before = stats_.settled;
    query.add_to(stats_);
    meter_.check_settled(stats_.settled - before);
    return weight;
  };
  if (ch_query_) return counted(ch_query_->search(sources, targets), *ch_query_);
  if (graph_query_) {
    const auto count = [meter = meter_](VertexId, Direction, std::size_t settled) { meter.count_settled(settled); };
    return counted(search_graph(view_, stats_.algorithm, *graph_query_, sources, targets, count), *graph_query_);
  }
  return counted(cch_query_->search(view_.profile().dissection(), *view_.metric(), sources, targets), *cch_query_);
}

Path Pathfinder::path(bool with_arcs) {
  const auto counted = [&](Path path) {
    meter_.add_segments(path.arcs.size());
    return path;
  };
  if (cch_query_) return counted(cch_query_->path(with_arcs));
  return counted(ch_query_ ? hierarchy_path(with_arcs) : graph_path());
}

Path Pathfinder::hierarchy_path(bool with_arcs) {
  const ChQuery::Path found = ch_query_->choose_path();
  const auto& rank_of = view_.profile().hierarchy().rank_of;
  Path path = {found.cost, cheapest_seed(sources_, [&](VertexId vertex) { return rank_of[vertex] == found.first; }),
               cheapest_seed(targets_, [&](VertexId vertex) { return rank_of[vertex] == found.last; })};
  if (with_arcs) {
    const auto payloads = ch_query_->unpack();
    path.arcs.resize(payloads.size());
    std::ranges::transform(payloads, path.arcs.begin(), id_at<ArcId>);
  }
  return path;
}

Path Pathfinder::graph_path() {
  const std::vector<VertexId> vertices = graph_query_->path();
  Path path{};
  path.source = cheapest_seed(sources_, [&](VertexId vertex) { return vertex == vertices.front(); });
  path.target = cheapest_seed(targets_, [&](VertexId vertex) { return vertex == vertices.back(); });
  path.cost = sources_[path.source].cost + targets_[path.target].cost;
  for (std::size_t i = 1; i < vertices.size(); ++i) {
    const Move& move = view_.roads().best_move(vertices[i - 1], vertices[i]);
    path.cost = path.cost + view_.roads().cost(move);
    path.arcs.push_back(move.arc);
  }
  return path;
}

}  // namespace waymark
