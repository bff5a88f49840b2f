#include "engine/routing/graph_provider.h"
#include "engine/timed/outlook.h"

#include <chrono>

namespace waymark {

void GraphProvider::add_profile(const ProfileData& profile) {
  const auto stored = std::make_shared<RoutingGraph>(profile);
  cache_.add_stored(stored);
  turns_to_make_.try_emplace(&profile);
  traffic_.outlooks[&profile] = std::make_shared<LazyOutlook>();
  traffic_.profiles[&profile] =
      std::make_shared<ProfileTraffic>(profile, stored->weighting().live(), std::vector<LiveLimit>(), nullptr);
}

GraphProvider::Wanted GraphProvider::under(const TrafficState& traffic, ResolvedVehicle vehicle) {
  const SharedTraffic& live = traffic.profiles.at(vehicle.profile);
  vehicle.key.live_class = live->class_of(vehicle.size);
  return {std::move(vehicle), live, traffic.version};
}

GraphProvider::Wanted GraphProvider::under_current_traffic(const ResolvedVehicle& vehicle) {
  const std::lock_guard lock(mutex_);
  return under(traffic_, vehicle);
}

Readiness GraphProvider::readiness(const ResolvedVehicle& vehicle) {
  const std::lock_guard lock(mutex_);
  const Wanted wanted = under(traffic_, vehicle);
  if (wanted.is_stored() || cache_.is_current(wanted.vehicle, wanted.traffic)) return Readiness::kReady;
  return cache_.peek(*vehicle.profile, wanted.vehicle.key) ? Readiness::kOutdated : Readiness::kNew;
}

GraphProvider::Found GraphProvider::find(const ResolvedVehicle& vehicle) {
  GraphCache::Dropped dropped;
  const std::lock_guard lock(mutex_);
  const auto is_same = [&](const ResolvedVehicle& known) {
    return known.profile == vehicle.profile && known.size == vehicle.size && known.key == vehicle.key;
  };
  if (vehicle.is_pinned && std::ranges::none_of(presets_, is_same)) presets_.push_back(vehicle);
  const Wanted wanted = under(traffic_, vehicle);
  return {wanted.is_stored() ? cache_.stored(*vehicle.profile) : cache_.use(wanted.vehicle, wanted.traffic, dropped),
          wanted.version};
}

GraphProvider::Found GraphProvider::get(const ResolvedVehicle& vehicle, Meter meter) {
  if (Found found = find(vehicle); found.graph) return found;
  // Before its turn, because the caller decides how long this takes.
  std::optional<Stretches> avoided;
  if (!vehicle.key.avoid.empty() && !similar_to(under_current_traffic(vehicle).vehicle).same_vehicle)
    avoided = covered_by(*vehicle.profile, vehicle.key.avoid, meter);
  const auto turn = wait_for_turn(*vehicle.profile, meter);
  if (Found found = find(vehicle); found.graph) return found;
  return make(under_current_traffic(vehicle), std::move(avoided));
}

std::unique_lock<std::timed_mutex> GraphProvider::wait_for_turn(const ProfileData& profile, Meter meter) {
  std::unique_lock turn(turns_to_make_.at(&profile), std::defer_lock);
  // By the system's clock, because ThreadSanitizer does not see a lock that is taken by the steady one.
  while (!turn.try_lock_until(std::chrono::system_clock::now() + std::chrono::milliseconds(20))) meter.check_in();
  return turn;
}

void GraphProvider::prepare(const ProfileData& profile) {
  const std::lock_guard turn(turns_to_make_.at(&profile));
  make(under_current_traffic(own_vehicle(profile)));
}

SimilarGraphs GraphProvider::similar_to(const ResolvedVehicle& vehicle) {
  const ProfileData& profile = *vehicle.profile;
  const VehicleKey& key = vehicle.key;
  const std::lock_guard lock(mutex_);
  return {cache_.peek(profile, key), cache_.peek(profile, {key.kind, {}, key.live_class}), cache_.base(profile)};
}

// The plainer graph comes first, and serves later requests too: the same vehicle without areas, or the profile's own.
GraphProvider::Found GraphProvider::make(const Wanted& wanted, std::optional<Stretches> avoided) {
  const auto& [vehicle, traffic, version] = wanted;
  const VehicleKey& key = vehicle.key;
  if (!key.is_own() && !similar_to(vehicle).same_vehicle)
    make({{vehicle.profile, key.avoid.empty() ? VehicleKey() : VehicleKey{key.kind, {}, key.live_class}},
          traffic,
          version});

  SharedGraph graph = derive_graph(key, traffic->stretches(key.live_class), similar_to(vehicle), std::move(avoided));
  GraphCache::Dropped dropped;
  const std::lock_guard lock(mutex_);
  // An update that came meanwhile may have left a newer one.
  if (traffic == traffic_.profiles.at(vehicle.profile) || !cache_.peek(*vehicle.profile, key))
    cache_.put(vehicle, graph, traffic, dropped);
  cache_.trim(dropped);
  return {std::move(graph), version};
}

GraphProvider::Successor GraphProvider::prepare_successor(TrafficState traffic) {
  Successor successor;
  {
    const std::lock_guard lock(mutex_);
    const auto add = [&](const ResolvedVehicle& vehicle) {
      if (!traffic.profiles.contains(vehicle.profile)) return;
      const Wanted wanted = under(traffic, vehicle);
      const auto is_same = [&](const auto& added) {
        return added.first.profile == vehicle.profile && added.first.key == wanted.vehicle.key;
      };
      if (std::ranges::none_of(successor.graphs, is_same) && (!wanted.is_stored() || cache_.peek(*vehicle.profile, {})))
        successor.graphs.emplace_back(wanted.vehicle, nullptr);
    };
    for (const auto& [profile, live] : traffic.profiles) add(own_vehicle(*profile));
    std::ranges::for_each(presets_, add);
  }
  for (auto& [vehicle, graph] : successor.graphs)
    graph = derive_graph(vehicle.key, traffic.profiles.at(vehicle.profile)->stretches(vehicle.key.live_class),
                         similar_to(vehicle));
  successor.traffic = std::move(traffic);
  return successor;
}

void GraphProvider::publish(Successor&& successor) {
  GraphCache::Dropped dropped;
  const std::lock_guard lock(mutex_);
  traffic_.version = successor.traffic.version;
  for (auto& [profile, outlook] : successor.traffic.outlooks) traffic_.outlooks.at(profile).swap(outlook);
  for (auto& [profile, live] : successor.traffic.profiles) {
    traffic_.profiles.at(profile).swap(live);
    cache_.unpin(*profile);  // A preset's key may have changed.
  }
  for (auto& [vehicle, graph] : successor.graphs)
    cache_.put(vehicle, std::move(graph), traffic_.profiles.at(vehicle.profile), dropped);
  cache_.measure_all();
  cache_.trim(dropped);
}

TrafficState GraphProvider::traffic() {
  const std::lock_guard lock(mutex_);
  return traffic_;
}

}  // namespace waymark
