#include "engine/routing/graph_provider.h"

#include <chrono>

namespace waymark {

void GraphProvider::add_profile(const ProfileData& profile) {
  const auto stored = std::make_shared<RoutingGraph>(profile);
  cache_.add_stored(stored);
  traffic_.stretches[&profile] = stored->weighting().live();
}

Readiness GraphProvider::readiness(const ResolvedVehicle& vehicle) {
  const std::lock_guard lock(mutex_);
  const LiveStretches& live = traffic_.stretches.at(vehicle.profile);
  if (vehicle.key.is_own() && live->empty()) return Readiness::kReady;
  const SharedGraph graph = cache_.peek(*vehicle.profile, vehicle.key);
  if (!graph) return Readiness::kNew;
  return graph->weighting().live() == live ? Readiness::kReady : Readiness::kOutdated;
}

GraphProvider::Found GraphProvider::find(const ResolvedVehicle& vehicle) {
  GraphCache::Dropped dropped;
  const std::lock_guard lock(mutex_);
  const LiveStretches& live = traffic_.stretches.at(vehicle.profile);
  if (vehicle.key.is_own() && live->empty()) return {cache_.stored(*vehicle.profile), traffic_.version};
  return {cache_.use(vehicle, live, dropped), traffic_.version};
}

GraphProvider::Found GraphProvider::get(const ResolvedVehicle& vehicle, Meter meter) {
  if (Found found = find(vehicle); found.graph) return found;
  // Before its turn, because the caller decides how long this takes.
  std::optional<Stretches> avoided;
  if (!vehicle.key.avoid.empty() && !similar_to(vehicle).same_vehicle)
    avoided = vehicle.key.avoided(*vehicle.profile, meter);
  std::unique_lock turn(turn_to_make_, std::defer_lock);
  while (!turn.try_lock_until(std::chrono::system_clock::now() + std::chrono::milliseconds(20))) meter.check_in();
  if (Found found = find(vehicle); found.graph) return found;
  return make(vehicle, std::move(avoided));
}

void GraphProvider::prepare(const ProfileData& profile) {
  const std::lock_guard turn(turn_to_make_);
  make({&profile});
}

SimilarGraphs GraphProvider::similar_to(const ResolvedVehicle& vehicle) {
  const ProfileData& profile = *vehicle.profile;
  const std::lock_guard lock(mutex_);
  return {cache_.peek(profile, vehicle.key), cache_.peek(profile, {vehicle.key.kind}), cache_.base(profile)};
}

// The plainer graph comes first, and serves later requests too: the same vehicle without areas, or the profile's own.
GraphProvider::Found GraphProvider::make(const ResolvedVehicle& vehicle, std::optional<Stretches> avoided) {
  const ProfileData* const profile = vehicle.profile;
  const VehicleKey& key = vehicle.key;
  if (!key.is_own() && !similar_to(vehicle).same_vehicle)
    make({profile, key.avoid.empty() ? VehicleKey() : VehicleKey{key.kind}});

  GraphCache::Dropped dropped;
  std::unique_lock lock(mutex_);
  const LiveStretches live = traffic_.stretches.at(profile);
  const std::uint64_t version = traffic_.version;
  lock.unlock();
  SharedGraph graph = derive_graph(key, live, similar_to(vehicle), std::move(avoided));
  lock.lock();
  // An update that came meanwhile may have left a newer one.
  if (live == traffic_.stretches.at(profile) || !cache_.peek(*profile, key)) cache_.put(vehicle, graph, dropped);
  cache_.trim(dropped);
  return {std::move(graph), version};
}

GraphProvider::Successor GraphProvider::prepare_successor(TrafficState traffic) {
  Successor successor;
  {
    const std::lock_guard lock(mutex_);
    const auto changes = [&](const ProfileData* profile) {
      return traffic.stretches.at(profile) != traffic_.stretches.at(profile);
    };
    for (const auto& [profile, live] : traffic.stretches) {
      if (changes(profile) && !live->empty() && !cache_.peek(*profile, {}))
        successor.graphs.emplace_back(ResolvedVehicle{profile}, nullptr);
    }
    for (const ResolvedVehicle& vehicle : cache_.pinned()) {
      if (changes(vehicle.profile)) successor.graphs.emplace_back(vehicle, nullptr);
    }
  }
  for (auto& [vehicle, graph] : successor.graphs)
    graph = derive_graph(vehicle.key, traffic.stretches.at(vehicle.profile), similar_to(vehicle));
  successor.traffic = std::move(traffic);
  return successor;
}

void GraphProvider::publish(Successor&& successor) {
  GraphCache::Dropped dropped;
  const std::lock_guard lock(mutex_);
  std::swap(traffic_, successor.traffic);
  for (auto& [vehicle, graph] : successor.graphs) cache_.put(vehicle, std::move(graph), dropped);
  cache_.measure_all();
  cache_.trim(dropped);
}

TrafficState GraphProvider::traffic() {
  const std::lock_guard lock(mutex_);
  return traffic_;
}

}  // namespace waymark
