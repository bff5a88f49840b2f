#include "engine/routing/route_check.h"

#include <fmt/format.h>

#include <random>

#include "engine/routing/pathfinder.h"

namespace waymark {
namespace {

// Whether the path's arcs are a chain of moves from `from` to `to` that costs what the path says.
bool replays(const Weighting& weighting, const Path& path, VertexId from, VertexId to) {
  Cost cost{};
  for (const ArcId arc : path.arcs) {
    const auto moves = weighting.network().moves[from];
    const auto move = std::ranges::find(moves, arc, &Move::arc);
    if (move == moves.end()) return false;
    cost = capped(cost + weighting.cost(*move));
    from = move->head;
  }
  return from == to && cost == path.cost;
}

}  // namespace

std::uint64_t check_routes(const StoreReader& store, const RoutingGraph& graph, RouteSample sample) {
  const ProfileData& profile = graph.profile();
  const Graph& adjacency = graph.forward();
  std::mt19937_64 random(adjacency.size());
  const auto random_seed = [&] { return Seed{id_at<VertexId>(random() % adjacency.size()), {}}; };
  GraphSearch dijkstra(adjacency.size());
  std::uint64_t routes = 0;
  for (std::size_t i = 0; i < sample.sources; ++i) {
    const Seed source = random_seed();
    dijkstra.clear();
    dijkstra.offer(source.vertex, 0);
    while (!dijkstra.done()) {
      const VertexId vertex = dijkstra.pop();
      dijkstra.relax(vertex, adjacency[vertex]);
    }
    for (const Algorithm algorithm : available_algorithms(profile.info())) {
      const std::size_t targets = algorithm == Algorithm::kCh ? sample.ch_targets : sample.other_targets;
      for (std::size_t k = 0; k < targets && algorithm != Algorithm::kDijkstra; ++k, ++routes) {
        Pathfinder pathfinder(graph, algorithm);
        const Seed target = random_seed();
        const Weight expected = dijkstra.find(target.vertex) != nullptr ? dijkstra.cost(target.vertex) : kInfinity;
        const Weight weight = pathfinder.search({&source, 1}, {&target, 1});
        if (weight == expected &&
            (weight == kInfinity || replays(graph.weighting(), pathfinder.path(true), source.vertex, target.vertex)))
          continue;
        store.report_damage(fmt::format("{} disagrees with Dijkstra from vertex {} to {} of profile {}",
                                        to_string(algorithm), index(source.vertex), index(target.vertex),
                                        profile.info().name));
      }
    }
  }
  return routes;
}

}  // namespace waymark
