#pragma once

#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "engine/routing/debts.h"
#include "engine/routing/graph_cache.h"
#include "engine/routing/graph_factory.h"
#include "engine/routing/readiness.h"

namespace waymark {

class Conditions;

// Gives each vehicle its graph under the traffic in force: from the cache, or else from the factory.
// Safe to use from many threads.
class GraphProvider {
 public:
  struct Found {
    SharedGraph graph;
    std::uint64_t traffic_version;
  };

  struct Prospect {
    std::shared_ptr<const LazyOutlook> outlook;
    std::uint64_t traffic_version;
    SharedGraph stored;
  };

  // The parts of the traffic that change, and their pinned graphs, which no query sees yet.
  struct Successor {
    TrafficState traffic;
    std::vector<std::pair<ResolvedVehicle, SharedGraph>> graphs;
  };

  explicit GraphProvider(std::size_t most_bytes) : cache_(most_bytes) {}

  // Before any other call.
  void add_profile(const ProfileData& profile);

  Readiness readiness(const ResolvedVehicle& vehicle);
  // Makes the graph if need be. Callers that have to do so for one profile take turns. A vehicle that can be
  // guided gets a graph without a hierarchy, until its searches have done about as much work as customizing takes.
  Found get(const ResolvedVehicle& vehicle, Meter meter = {});
  // For requests with a time. Their graphs are for the outlook of their conditions, even if an update has come since.
  Prospect prospect(const ResolvedVehicle& vehicle);
  Readiness readiness(const ResolvedVehicle& vehicle, const Conditions& conditions);
  SharedGraph get(const ResolvedVehicle& vehicle, const Conditions& conditions, Meter meter);

  // For a bound that only saves time. It is made once the searches that went without it have done about as much work
  // as that takes, and is null until then.
  SharedGraph get_if_earned(const ResolvedVehicle& vehicle, const Conditions& conditions);
  void note_work_without(const ResolvedVehicle& vehicle, const Conditions& conditions, std::uint64_t settled);

  // Customizes the profile's own vehicle even without traffic, as the base of the graphs to come.
  void prepare(const ProfileData& profile);

  TrafficState traffic();
  // Does the work for new traffic, without holding up any query.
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
  Wanted under_its_traffic(const ResolvedVehicle& vehicle) const;  // Needs `mutex_`.
  Wanted wanted_for(const ResolvedVehicle& vehicle);

  // The graph is null if it is yet to be made.
  Found find(const ResolvedVehicle& vehicle);
  SimilarGraphs similar_to(const ResolvedVehicle& vehicle);
  SharedGraph peek_without_pass(const ResolvedVehicle& vehicle) const;  // Needs `mutex_`.
  // Needs the profile's turn.
  Found make(const Wanted& wanted, std::optional<Tailoring> tailoring = {});

  std::unique_lock<std::timed_mutex> wait_for_turn(const ProfileData& profile, Meter meter);

  // The vehicle whose hierarchy is to guide this one's searches, if it is to go without its own.
  std::optional<ResolvedVehicle> guide_of(const ResolvedVehicle& vehicle);
  Found guided(const ResolvedVehicle& vehicle, const ResolvedVehicle& guide, Meter meter);
  void note_work(const ResolvedVehicle& vehicle, std::uint64_t settled);

  // These take a vehicle with the key of the conditions.
  SharedGraph find_timed(const ResolvedVehicle& timed, const Conditions& conditions);
  SharedGraph make_timed(const ResolvedVehicle& timed, const Conditions& conditions,
                         std::optional<Tailoring> tailoring);

  std::map<const ProfileData*, std::timed_mutex> turns_to_make_;
  std::mutex mutex_;  // Held only for moments. It makes the next three change together.
  TrafficState traffic_;
  GraphCache cache_;
  std::vector<ResolvedVehicle> presets_;  // Those asked for so far.
  Debts debts_;
};

}  // namespace waymark
