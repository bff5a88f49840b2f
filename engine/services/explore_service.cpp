#include "engine/services/explore_service.h"

#include <algorithm>
#include <ctime>

#include "engine/base/stopwatch.h"
#include "engine/routing/graph_algorithms.h"
#include "engine/routing/pathfinder.h"
#include "engine/routing/search_pools.h"
#include "engine/runtime/passes.h"
#include "engine/services/waypoints.h"
#include "engine/snap/trip_ends.h"

namespace waymark {
namespace {

using Visits = std::vector<SearchSpace::Visit>;

// A first run pays for cold caches and lazy loading, so it is followed by a few more.
constexpr double kTimingSeconds = 0.005;
constexpr int kFewestTimedRuns = 3;
constexpr int kMostTimedRuns = 10;

// Slower to read than the wall clock, but it stands still while other work has the core.
double thread_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

Coordinate place_of(const ProfileData& profile, VertexId vertex) {
  const Network& network = profile.network();
  return profile.shapes().start_of(network.exits[network.junction_of(vertex)].front()).degrees();
}

// Runs each search again to record it, so that the searches of requests need no hooks.
class Explorer {
 public:
  Explorer(const Context& context, Seeds sources, Seeds targets, std::size_t most_visits)
      : context_(context),
        graph_(*context.graph),
        profile_(graph_.profile()),
        sources_(sources),
        targets_(targets),
        most_visits_(most_visits) {}

  SearchSpace explore(Algorithm algorithm) const {
    SearchSpace space = measure(algorithm);
    if (sources_.empty() || targets_.empty()) return space;
    space.visits = algorithm == Algorithm::kCh ? hierarchy_visits() : graph_visits(algorithm, space.stats.settled);
    return space;
  }

 private:
  SearchSpace measure(Algorithm algorithm) const {
    Pathfinder pathfinder(graph_, algorithm, context_.meter());
    pathfinder.search(sources_, targets_);
    SearchSpace space = {context_.stamped(pathfinder.stats()), INFINITY};
    const Stopwatch all_runs;
    for (int run = 0; run < kMostTimedRuns && (run < kFewestTimedRuns || all_runs.seconds() < kTimingSeconds); ++run) {
      const double busy_before = thread_seconds();
      const Stopwatch stopwatch;
      pathfinder.search(sources_, targets_);
      const double seconds = stopwatch.seconds();
      space.microseconds = std::min(space.microseconds, std::min(seconds, thread_seconds() - busy_before) * 1e6);
    }
    return space;
  }

  SearchSpace::Visit visit(VertexId parent, VertexId vertex, Direction direction) const {
    return {place_of(profile_, parent != kNone<VertexId> ? parent : vertex), place_of(profile_, vertex),
            direction == Direction::kBackward};
  }

  // Whether the `count`-th of `total` is one of an even sample.
  bool is_kept(std::uint64_t count, std::uint64_t total) const {
    const std::uint64_t kept = std::min<std::uint64_t>(most_visits_, total);
    return count * kept / total != (count - 1) * kept / total;
  }

  Visits graph_visits(Algorithm algorithm, std::uint64_t total) const {
    const auto query = profile_.pools().graph_queries.borrow(profile_.network().moves.size());
    const Meter meter = context_.meter();
    Visits visits;
    std::uint64_t count = 0;
    query->start(sources_, targets_);
    search_graph(graph_, algorithm, 1, *query, [&](VertexId vertex, Direction direction) {
      meter.count_settled(++count);
      if (is_kept(count, total)) visits.push_back(visit(query->tree(direction).parent(vertex), vertex, direction));
    });
    return visits;
  }

  // Taken from the two sides in turn.
  Visits hierarchy_visits() const {
    const auto query = graph_.hierarchy().query();
    SearchStats unused;
    query->search(sources_, targets_, unused);
    std::array<Visits, 2> sides;
    for (const Direction side : {Direction::kForward, Direction::kBackward}) {
      query->for_each_settled(
          side, [&](VertexId parent, VertexId vertex) { sides[index(side)].push_back(visit(parent, vertex, side)); });
    }
    const std::size_t total = sides[0].size() + sides[1].size();
    Visits visits;
    for (std::size_t i = 0, count = 0; count < total; ++i) {
      for (const Visits& side : sides) {
        if (i < side.size() && is_kept(++count, total)) visits.push_back(side[i]);
      }
    }
    return visits;
  }

  const Context& context_;
  const RoutingGraph& graph_;
  const ProfileData& profile_;
  Seeds sources_;
  Seeds targets_;
  std::size_t most_visits_;
};

}  // namespace

Exploration explore_searches(const Context& context, const ExploreRequest& request) {
  if (request.points.size() != 2) throw Error(ErrorCode::kInvalidOptions, "Exploring takes exactly two coordinates.");
  const std::vector<Snap> ends = snap_all(context, request.points, request.snapping);
  const Context own = TripContexts(context).after(0, ends);
  const RoutingGraph& graph = *own.graph;
  const ProfileData& profile = graph.profile();
  const std::vector<Seed> sources = seeds_of(departures(graph.weighting(), ends[0]));
  const std::vector<Seed> targets = seeds_of(arrivals(graph.weighting(), ends[1]));
  const Explorer explorer(own, sources, targets, request.most_visits);

  Exploration exploration = {{to_waypoint(profile, ends[0]), to_waypoint(profile, ends[1])}};
  for (const Algorithm algorithm :
       request.algorithms.empty() ? available_algorithms(profile.info()) : request.algorithms) {
    exploration.searches.push_back(explorer.explore(algorithm));
    if (!needs_landmarks(algorithm) || !exploration.landmarks.empty()) continue;
    for (const VertexId landmark : graph.landmarks().vertices)
      exploration.landmarks.push_back(place_of(profile, landmark));
  }
  return exploration;
}

}  // namespace waymark
