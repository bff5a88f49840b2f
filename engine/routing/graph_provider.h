#pragma once

#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "engine/routing/graph_cache.h"
#include "engine/routing/graph_factory.h"
#include "engine/routing/readiness.h"

namespace waymark {

// Gives each vehicle its graph under the traffic in force: from the cache, or else from the factory.
// Safe to use from many threads.
class GraphProvider {
 public:
  struct Found {
    SharedGraph graph;
    std::uint64_t traffic_version;
  };

  // Other traffic and its pinned graphs, which no query sees yet.
  struct Successor {
    TrafficState traffic;
    std::vector<std::pair<ResolvedVehicle, SharedGraph>> graphs;
  };

  explicit GraphProvider(std::size_t most_bytes) : cache_(most_bytes) {}

  // Before any other call.
  void add_profile(const ProfileData& profile);

  Readiness readiness(const ResolvedVehicle& vehicle);
  // Makes the graph if need be. Callers that have to do so take turns.
  Found get(const ResolvedVehicle& vehicle, Meter meter = {});
  // Customizes the profile's own vehicle even without traffic, as the base of the graphs to come.
  void prepare(const ProfileData& profile);

  TrafficState traffic();
  // Does the work for new traffic, without holding up any query. One update at a time.
  Successor prepare_successor(TrafficState traffic);
  void publish(Successor&& successor);

 private:
  // A vehicle with its whole key, under the traffic of one moment.
  struct Wanted {
    ResolvedVehicle vehicle;
    SharedTraffic traffic;
    std::uint64_t version;

    bool is_stored() const { return vehicle.key.is_own() && traffic->stretches({})->empty(); }
  };

  static Wanted under(const TrafficState& traffic, ResolvedVehicle vehicle);
  Wanted under_current_traffic(const ResolvedVehicle& vehicle);

  // The graph is null if it is yet to be made.
  Found find(const ResolvedVehicle& vehicle);
  SimilarGraphs similar_to(const ResolvedVehicle& vehicle);
  // Needs `turn_to_make_`.
  Found make(const Wanted& wanted, std::optional<Stretches> avoided = {});

  std::timed_mutex turn_to_make_;
  std::mutex mutex_;  // Held only for moments. It makes the next three change together.
  TrafficState traffic_;
  GraphCache cache_;
  std::vector<ResolvedVehicle> presets_;  // Those asked for so far.
};

}  // namespace waymark
