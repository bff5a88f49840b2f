#include "engine/routing/pathfinder.h"

#include <fmt/format.h>

#include <cmath>

#include "engine/base/request_limits.h"
#include "engine/routing/graph_algorithms.h"
#include "engine/routing/search_pools.h"
#include "waymark/error.h"

namespace waymark {

std::vector<Algorithm> available_algorithms(const ProfileInfo& info) {
  using enum Algorithm;
  std::vector algorithms = {kDijkstra, kBidijkstra, kAstar, kAlt, kParallelAlt, kHpa, kCh};
  if (info.landmark_count == 0) std::erase_if(algorithms, needs_landmarks);
  return algorithms;
}

Pathfinder::Pathfinder(const RoutingGraph& graph, Algorithm algorithm, Meter meter)
    : graph_(&graph), meter_(meter), stats_{.algorithm = algorithm} {
  const ProfileData& profile = graph.profile();
  if (needs_landmarks(algorithm) && profile.info().landmark_count == 0) {
    throw Error(
        ErrorCode::kInvalidValue,
        fmt::format("The algorithm {} needs landmarks, and this dataset was built without.", to_string(algorithm)));
  }
  if (algorithm == Algorithm::kCh) {
    hierarchy_query_ = graph.query(meter);
  } else {
    graph_query_ = profile.pools().graph_queries.borrow(profile.network().moves.size());
  }
}

void Pathfinder::set_graph(const RoutingGraph& graph) {
  if (std::exchange(graph_, &graph) != &graph && hierarchy_query_) hierarchy_query_ = graph.query(meter_);
}

void Pathfinder::set_epsilon(double epsilon) {
  if (std::isnan(epsilon) || epsilon < 1 || epsilon > kLargestEpsilon) {
    throw Error(ErrorCode::kInvalidValue,
                fmt::format("epsilon is a factor from 1 to {}, not {}: 1.2 allows a route 20% heavier than the best.",
                            kLargestEpsilon, epsilon));
  }
  if (epsilon > 1 && !takes_epsilon(stats_.algorithm)) {
    throw Error(ErrorCode::kInvalidOptions,
                fmt::format("epsilon needs the algorithm astar or alt, not {}.", to_string(stats_.algorithm)));
  }
  epsilon_ = epsilon;
}

Weight Pathfinder::search(Seeds sources, Seeds targets) {
  start(sources, targets);
  return advance(UINT64_MAX).value_or(kInfinity);
}

void Pathfinder::start(Seeds sources, Seeds targets) {
  sources_ = sources;
  targets_ = targets;
  if (graph_query_) graph_query_->start(sources, targets);
}

std::optional<Weight> Pathfinder::advance(std::uint64_t vertices) {
  if (sources_.empty() || targets_.empty()) return kInfinity;
  if (!graph_query_) return vertices > 0 ? std::optional(search_hierarchy()) : std::nullopt;
  GraphQuery& query = *graph_query_;
  const std::uint64_t before = query.settled();
  std::uint64_t count = before;
  query.allow(vertices);
  const bool is_over = search_graph(*graph_, stats_.algorithm, epsilon_, query,
                                    [&count, meter = meter_](VertexId, Direction) { meter.count_settled(++count); });
  add_stats(stats_, {.settled = count - before, .peak_queue = query.peak_queue()});
  meter_.check_settled(count);
  return is_over ? std::optional(query.weight()) : std::nullopt;
}

Weight Pathfinder::search_hierarchy() {
  const std::uint64_t before = stats_.settled;
  const Weight weight = hierarchy_query_->search(sources_, targets_, stats_);
  meter_.check_settled(stats_.settled - before);
  return weight;
}

Path Pathfinder::path(bool with_arcs) {
  Path path = hierarchy_query_ ? hierarchy_query_->path(with_arcs) : graph_path(with_arcs);
  meter_.add_segments(path.arcs.size());
  return path;
}

Path Pathfinder::graph_path(bool with_arcs) {
  const std::vector<VertexId> vertices = graph_query_->path();
  Path path{};
  path.source = cheapest_seed(sources_, [&](VertexId vertex) { return vertex == vertices.front(); });
  path.target = cheapest_seed(targets_, [&](VertexId vertex) { return vertex == vertices.back(); });
  path.cost = sources_[path.source].cost + targets_[path.target].cost;
  if (stats_.algorithm == Algorithm::kHpa) {
    path.cost = path.cost + overlay_for(*graph_, *graph_query_).trace(vertices, with_arcs ? &path.arcs : nullptr);
    return path;
  }
  for (std::size_t i = 1; i < vertices.size(); ++i) {
    const Move& move = graph_->weighting().best_move(vertices[i - 1], vertices[i]);
    path.cost = path.cost + graph_->weighting().cost(move);
    path.arcs.push_back(move.arc);
  }
  return path;
}

}  // namespace waymark
