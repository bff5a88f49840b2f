#pragma once

#include <list>
#include <map>
#include <vector>

#include "engine/routing/routing_graph.h"
#include "engine/routing/traffic_state.h"
#include "engine/routing/vehicle_key.h"

namespace waymark {

// The latest customized graph of each vehicle, within a limit on memory. For one thread at a time.
class GraphCache {
 public:
  // Takes the graphs that leave the cache, so that the caller can free them outside its lock.
  using Dropped = std::vector<SharedGraph>;

  // What a graph was made for: a ProfileTraffic, or with a time an outlook.
  using Basis = std::shared_ptr<const void>;

  explicit GraphCache(std::size_t most_bytes) : most_bytes_(most_bytes) {}

  void add_stored(const SharedGraph& graph) { stored_[&graph->profile()] = graph; }
  const SharedGraph& stored(const ProfileData& profile) const { return stored_.at(&profile); }

  // Under any traffic, and without counting as a use. Null if there is none.
  SharedGraph peek(const ProfileData& profile, const VehicleKey& key) const;
  // The latest used of that vehicle that has a hierarchy, under any traffic and at any time. Null if there is none.
  SharedGraph latest_like(const ProfileData& profile, const VehicleKey& key) const;

  // That of the profile's own vehicle: the customized one if there is one, or else the stored one.
  SharedGraph base(const ProfileData& profile) const;
  bool is_current(const ResolvedVehicle& vehicle, const Basis& traffic) const;
  // Null unless it is current.
  SharedGraph use(const ResolvedVehicle& vehicle, const Basis& traffic, Dropped& dropped);
  // Keeps only the graph of the profile's own vehicle pinned.
  void unpin(const ProfileData& profile);

  // Replaces the vehicle's older graph. Call `trim` afterwards.
  void put(const ResolvedVehicle& vehicle, SharedGraph graph, const Basis& traffic, Dropped& dropped);
  // After the bases have changed, with which the others shared memory.
  void measure_all();
  void trim(Dropped& dropped);

 private:
  struct Entry {
    ResolvedVehicle vehicle;
    SharedGraph graph;
    std::weak_ptr<const void> traffic;  // That it was made for.
    std::size_t bytes = 0;              // Beyond its profile's base.
    bool is_reused = false;
  };
  using Entries = std::list<Entry>;

  Entries::const_iterator find(const ProfileData& profile, const VehicleKey& key) const;
  void measure(Entry& entry) const;

  std::size_t most_bytes_;
  std::map<const ProfileData*, SharedGraph> stored_;
  Entries entries_;  // The latest used first.
};

}  // namespace waymark
