#include <fmt/core.h>

#include <random>

#include "engine/runtime/pathfinder.h"
#include "engine/store/structure.h"

namespace waymark {
namespace {

constexpr std::size_t kSources = 10;
constexpr std::size_t kTargetsPerSource = 50;
constexpr std::size_t kSlowTargetsPerSource = 2;  // For the algorithms that search much of the graph.

// Whether the path's arcs are a chain of moves from `from` to `to` that costs what the path says.
bool replays(const Roads& roads, const Path& path, VertexId from, VertexId to) {
  Cost cost{};
  for (const ArcId arc : path.arcs) {
    const auto moves = roads.network().moves[from];
    const auto move = std::ranges::find(moves, arc, &Move::arc);
    if (move == moves.end()) return false;
    cost = capped(cost + roads.cost(*move));
    from = move->head;
  }
  return from == to && cost == path.cost;
}

// How many targets each source gets. A customized view shares the other algorithms with the stored one.
std::size_t targets_for(Algorithm algorithm, const View& view) {
  if (algorithm == Algorithm::kCh) return kTargetsPerSource;
  return algorithm == Algorithm::kDijkstra || view.metric() != nullptr ? 0 : kSlowTargetsPerSource;
}

// Returns how many routes it checked.
std::uint64_t sample_routes(const StoreReader& store, const View& view) {
  const ProfileData& profile = view.profile();
  const Graph& graph = view.graph();
  std::mt19937_64 random(graph.size());
  const auto random_seed = [&] { return Seed{id_at<VertexId>(random() % graph.size()), {}}; };
  GraphSearch dijkstra(graph.size());
  std::uint64_t routes = 0;
  for (std::size_t i = 0; i < kSources; ++i) {
    const Seed source = random_seed();
    dijkstra.clear();
    dijkstra.offer(source.vertex, 0);
    while (!dijkstra.done()) {
      const VertexId vertex = dijkstra.pop();
      dijkstra.relax(vertex, graph[vertex]);
    }
    for (const Algorithm algorithm : available_algorithms(profile.info())) {
      Pathfinder pathfinder(view, algorithm);
      for (std::size_t k = 0; k < targets_for(algorithm, view); ++k, ++routes) {
        const Seed target = random_seed();
        const Weight expected = dijkstra.find(target.vertex) != nullptr ? dijkstra.cost(target.vertex) : kInfinity;
        const Weight weight = pathfinder.search({&source, 1}, {&target, 1});
        if (weight == expected &&
            (weight == kInfinity || replays(view.roads(), pathfinder.path(true), source.vertex, target.vertex)))
          continue;
        store.report_damage(fmt::format("{} disagrees with Dijkstra from vertex {} to {} of profile {}",
                                        to_string(algorithm), index(source.vertex), index(target.vertex),
                                        profile.info().name));
      }
    }
  }
  return routes;
}

}  // namespace

Verification verify(const std::filesystem::path& dataset) {
  const StoreReader store(dataset);
  store.verify_checksums();
  const Workers workers(0);
  Verification verification;
  for (const auto& [name, record] : store.manifest().arrays) verification.bytes += record.bytes;
  for (const ProfileInfo& info : store.manifest().info.profiles) {
    check_structure(store, info.name);
    const ProfileData profile(store, info, workers);
    const View stored(profile);
    verification.routes += sample_routes(store, stored) + sample_routes(store, View(stored, stored.roads()));
  }
  return verification;
}

}  // namespace waymark
