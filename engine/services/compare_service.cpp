#include "engine/services/compare_service.h"

#include <numeric>
#include <random>

#include "engine/base/stopwatch.h"
#include "engine/cch/cells.h"
#include "engine/cch/customization.h"
#include "engine/labels/hub_labels.h"
#include "engine/routing/pathfinder.h"
#include "engine/routing/running_pathfinder.h"
#include "waymark/error.h"

namespace waymark {
namespace {

constexpr std::size_t kQueriesCheckedWithoutDijkstra = 100;
constexpr std::size_t kLowestRank = 16;
constexpr double kMicroseconds = 1e6;

struct Query {
  Seed source;
  Seed target;
};

struct Run {
  std::vector<Weight> weights;
  std::vector<double> microseconds;  // Sorted.
  double mean_settled;

  double mean_us() const {
    return std::reduce(microseconds.begin(), microseconds.end()) / static_cast<double>(microseconds.size());
  }
  double percentile_us(std::size_t percent) const {
    return microseconds[(microseconds.size() * percent + 99) / 100 - 1];
  }
};

// `answer` gives a trip's weight, and adds its effort to `stats`.
Run measure(std::span<const Query> trips, const std::function<Weight(const Query&)>& answer, const SearchStats& stats) {
  answer({trips.front().source, trips.front().source});  // Loads what the algorithm needs.
  const std::uint64_t settled_before = stats.settled;
  Run result{};
  for (const Query& trip : trips) {
    const Stopwatch stopwatch;
    const Weight weight = answer(trip);
    result.microseconds.push_back(stopwatch.seconds() * kMicroseconds);
    result.weights.push_back(weight);
  }
  std::ranges::sort(result.microseconds);
  result.mean_settled = static_cast<double>(stats.settled - settled_before) / static_cast<double>(trips.size());
  return result;
}

Run run(const Context& context, Algorithm algorithm, double epsilon, std::span<const Query> trips, bool with_path) {
  Pathfinder pathfinder(*context.graph, algorithm);
  pathfinder.set_epsilon(epsilon);
  if (const std::optional<RequestTime>& time = context.time; time && time->runs) {
    RunningPathfinder running(*time->graphs, algorithm, {});
    const auto answer = [&](const Query& trip) {
      const Arrival end = {{kNone<ArcId>, 0}, trip.target, trip.target.vertex};
      const std::optional<Path> path = running.find(to_ticks(time->instant), {&trip.source, 1}, {&end, 1});
      return path ? path->cost.weight : kInfinity;
    };
    return measure(trips, answer, running.stats());
  }
  const auto answer = [&](const Query& trip) {
    const Weight weight = pathfinder.search({&trip.source, 1}, {&trip.target, 1});
    return with_path && weight < kInfinity ? pathfinder.path(true).cost.weight : weight;
  };
  return measure(trips, answer, pathfinder.stats());
}

// Unreachable pairs would cost Dijkstra the whole graph and flatter everything else.
class VertexSampler {
 public:
  VertexSampler(const Graph& graph, std::uint64_t seed) : components_(strong_components(graph)), random_(seed) {
    largest_ = static_cast<std::uint32_t>(std::ranges::max_element(components_.sizes) - components_.sizes.begin());
    for (const VertexId vertex : graph.ids()) {
      if (admits(vertex)) vertices_.push_back(vertex);
    }
  }

  bool admits(VertexId vertex) const { return components_.of_vertex[vertex] == largest_; }

  // Not std::uniform_int_distribution, which differs between standard libraries.
  Seed next() { return {vertices_[random_() % vertices_.size()], {}}; }

 private:
  Components components_;
  std::uint32_t largest_;
  Array<VertexId> vertices_;
  std::mt19937_64 random_;
};

// The k-th list holds trips to the vertex that Dijkstra settles (kLowestRank * 2^k)-th.
std::vector<std::vector<Query>> trips_by_rank(const Graph& graph, VertexSampler& sampler, std::size_t source_count) {
  std::vector<std::vector<Query>> trips;
  GraphSearch search(source_count > 0 ? graph.size() : 0);
  for (std::size_t i = 0; i < source_count; ++i) {
    const Seed source = sampler.next();
    search.clear();
    search.offer(source.vertex, 0);
    for (std::size_t level = 0; !search.done();) {
      const VertexId vertex = search.pop();
      search.relax(vertex, graph[vertex]);
      if (search.settled() < kLowestRank << level) continue;
      if (level == trips.size()) trips.emplace_back();
      trips[level++].push_back({source, {vertex, {}}});
    }
  }
  return trips;
}

void check_weights(const Run& reference, const Run& weights, const Run& paths, AlgorithmFigures& figures) {
  double ratios = 0;
  for (std::size_t i = 0; i < reference.weights.size(); ++i) {
    const Weight least = reference.weights[i];
    const auto is_right = [&](Weight weight) { return weight >= least && weight <= figures.epsilon * least; };
    if (!is_right(weights.weights[i]) || !is_right(paths.weights[i])) ++figures.mismatches;
    const double ratio = least > 0 ? static_cast<double>(paths.weights[i]) / least : 1;
    ratios += ratio;
    figures.worst_ratio = std::max(figures.worst_ratio, ratio);
  }
  figures.mean_ratio = ratios / static_cast<double>(reference.weights.size());
}

PartInfo index_of(const RoutingGraph& graph, Algorithm algorithm) {
  const ProfileData& profile = graph.profile();
  if (algorithm == Algorithm::kCh) return graph.hierarchy().info();
  if (needs_landmarks(algorithm)) return profile.info().landmarks;
  if (algorithm != Algorithm::kHpa) return {};
  // Nothing stores it, so it is made once more to be timed.
  const Stopwatch stopwatch;
  const Cells cells(profile.dissection());
  const Metric metric = customize_cells(profile.dissection(), graph.weighting(), profile.workers());
  return {stopwatch.seconds(), cells.bytes() + metric.bytes_beyond(nullptr)};
}

LabelFigures measure_labels(const Context& context, std::span<const Query> trips, const Run& reference) {
  const Stopwatch stopwatch;
  std::vector<VertexId> ends;
  for (const auto& [source, target] : trips) ends.insert(ends.end(), {source.vertex, target.vertex});
  std::vector<std::uint32_t> order(ends.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::uint32_t stop) { return ends[stop]; });
  const auto seeds_at = [&](std::size_t stop, Direction /*direction*/) { return std::vector{Seed{ends[stop], {}}}; };
  const HubLabels labels(context.graph->hierarchy(), order, seeds_at, context.workers(), context.meter());
  const PartInfo index = {stopwatch.seconds(), labels.bytes()};

  // Its queries are for the same trips, with stops in place of vertices.
  std::vector<Query> pairs(trips.size());
  for (std::size_t i = 0; i < pairs.size(); ++i)
    pairs[i] = {{id_at<VertexId>(2 * i), {}}, {id_at<VertexId>(2 * i + 1), {}}};
  SearchStats stats;
  const auto answer = [&](const Query& pair) {
    const auto from = static_cast<std::size_t>(pair.source.vertex);
    const auto to = static_cast<std::size_t>(pair.target.vertex);
    stats.settled += labels.of(from, Direction::kForward).size + labels.of(to, Direction::kBackward).size;
    return labels.between(from, to).weight;
  };
  const Run run = measure(pairs, answer, stats);
  AlgorithmFigures checked;
  check_weights(reference, run, run, checked);
  return {run.mean_us(), run.percentile_us(99), run.mean_settled, checked.mismatches, index};
}

}  // namespace

Comparison compare_algorithms(const Context& context, const CompareRequest& request) {
  const RoutingGraph& graph = *context.graph;
  const ProfileData& profile = graph.profile();
  if (request.queries == 0) throw Error(ErrorCode::kInvalidOptions, "A comparison needs at least one query.");
  const std::vector<Algorithm> algorithms =
      request.algorithms.empty() ? available_algorithms(profile.info()) : request.algorithms;
  if (request.labels && context.clock_runs()) throw Error(ErrorCode::kInvalidOptions, "Labels need a frozen clock.");
  // Refuses a wrong epsilon before the work.
  const auto weighted = std::ranges::find_if(algorithms, takes_epsilon);
  Pathfinder(graph, weighted != algorithms.end() ? *weighted : algorithms.front()).set_epsilon(request.epsilon);

  const std::optional<RequestTime>& time = context.time;
  const SharedGraph open =
      time && time->runs ? time->graphs->get(Period::at(time->instant), Reading::kWorstCase, {}) : context.graph;
  VertexSampler sampler(open->forward(), request.seed);
  std::vector<Query> trips(request.queries);
  for (Query& trip : trips) trip = {sampler.next(), sampler.next()};
  const auto ranked_trips = trips_by_rank(open->forward(), sampler, request.rank_sources);

  const bool with_dijkstra = std::ranges::count(algorithms, Algorithm::kDijkstra) > 0;
  const std::size_t checked = with_dijkstra ? trips.size() : std::min(trips.size(), kQueriesCheckedWithoutDijkstra);
  const Run reference = run(context, Algorithm::kDijkstra, 1, std::span(trips).first(checked), false);

  Comparison comparison = {.profile = profile.info().name, .queries = trips.size()};
  for (const Algorithm algorithm : algorithms) {
    const double epsilon = takes_epsilon(algorithm) ? request.epsilon : 1;
    const Run weights = algorithm == Algorithm::kDijkstra ? reference : run(context, algorithm, epsilon, trips, false);
    const Run paths = run(context, algorithm, epsilon, trips, true);
    AlgorithmFigures figures = {.algorithm = algorithm,
                                .mean_us = weights.mean_us(),
                                .p99_us = weights.percentile_us(99),
                                .mean_path_us = paths.mean_us(),
                                .mean_settled = weights.mean_settled,
                                .index = index_of(graph, algorithm),
                                .epsilon = epsilon};
    check_weights(reference, weights, paths, figures);
    for (std::size_t level = 0; level < ranked_trips.size(); ++level) {
      const Run ranked = run(context, algorithm, epsilon, ranked_trips[level], false);
      figures.ranks.push_back({kLowestRank << level, ranked.percentile_us(50), ranked.mean_settled});
    }
    comparison.algorithms.push_back(std::move(figures));
  }
  if (request.labels) comparison.labels = measure_labels(context, trips, reference);
  return comparison;
}

}  // namespace waymark
