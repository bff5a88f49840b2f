#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "engine/routing/readiness.h"
#include "engine/routing/routing_graph.h"
#include "engine/routing/vehicle_key.h"

namespace waymark {

// The graphs of all profiles under the traffic in force, within a limit on memory. Safe to use from many threads.
class GraphProvider {
 public:
  using Live = std::map<const ProfileData*, std::shared_ptr<const Stretches>>;

  struct Request {
    const ProfileData* profile;
    VehicleKey key;
    bool is_kept = false;  // Whether its graph is never dropped, and is made anew by each traffic update.
    std::shared_ptr<const Stretches> avoided{};  // What its areas cover, if that has been worked out.
  };

  struct Found {
    std::shared_ptr<const RoutingGraph> graph;
    std::uint64_t traffic_version;
  };

  // Graphs for other speeds, which no query sees yet.
  struct Successor {
    Live live;
    std::vector<std::pair<Request, std::shared_ptr<const RoutingGraph>>> graphs;
  };

  explicit GraphProvider(std::size_t most_bytes) : most_bytes_(most_bytes) {}

  // Before any other call.
  void add_profile(const ProfileData& profile);

  Readiness readiness(const Request& request);

  // Makes the graph if need be. Callers that have to do so take turns.
  Found get(Request request, Meter meter = {});

  // Customizes the profile's own vehicle even without traffic, as the base of the graphs to come.
  void prepare(const ProfileData& profile);

  // Does the work for new speeds, without holding up any query. One update at a time.
  Successor prepare_successor(Live live);
  void publish(Successor&& successor, std::uint64_t traffic_version);

 private:
  struct Entry {
    Request request;
    std::shared_ptr<const RoutingGraph> graph;
    std::size_t bytes = 0;  // Beyond the graph of its profile's own vehicle.
    bool is_reused = false;
  };

  struct ProfileState {
    std::shared_ptr<const RoutingGraph> stored;
    std::shared_ptr<const Stretches> live;
  };

  using Entries = std::list<Entry>;

  // These need `mutex_`. They move what they drop into `dropped`, so that it is freed without.
  Entries::iterator entry_for(const ProfileData* profile, const VehicleKey& key);
  void keep(const Request& request, std::shared_ptr<const RoutingGraph> graph, Entries& dropped);
  void measure(Entry& entry);
  void trim(Entries& dropped);

  // The graph is null if it is yet to be made.
  Found find(const Request& request);
  std::shared_ptr<const RoutingGraph> any_graph(const ProfileData* profile, const VehicleKey& key);
  std::shared_ptr<const RoutingGraph> make(const Request& request, const std::shared_ptr<const Stretches>& live);
  Found customized(const Request& request);

  const std::size_t most_bytes_;
  std::timed_mutex turn_to_make_;
  std::mutex mutex_;  // Held only for moments.
  std::map<const ProfileData*, ProfileState> profiles_;
  Entries entries_;  // The latest used first.
  std::uint64_t traffic_version_ = 0;
};

}  // namespace waymark
