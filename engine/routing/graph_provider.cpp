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

GraphProvider::Wanted GraphProvider::under_its_traffic(const ResolvedVehicle& vehicle) const {
  const std::shared_ptr<const TrafficState> own = vehicle.traffic.lock();
  return under(own ? *own : traffic_, vehicle);
}

GraphProvider::Wanted GraphProvider::wanted_for(const ResolvedVehicle& vehicle) {
  const std::lock_guard lock(mutex_);
  return under_its_traffic(vehicle);
}

Readiness GraphProvider::readiness(const ResolvedVehicle& vehicle) {
  if (const std::optional<ResolvedVehicle> guide = guide_of(vehicle))
    return std::max(readiness(*guide), Readiness::kSearching);
  const std::lock_guard lock(mutex_);
  const Wanted wanted = under_its_traffic(vehicle);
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
  const Wanted wanted = under_its_traffic(vehicle);
  return {wanted.is_stored() ? cache_.stored(*vehicle.profile) : cache_.use(wanted.vehicle, wanted.traffic, dropped),
          wanted.version};
}

GraphProvider::Found GraphProvider::get(const ResolvedVehicle& vehicle, Meter meter) {
  if (Found found = find(vehicle); found.graph) return found;
  if (const std::optional<ResolvedVehicle> guide = guide_of(vehicle)) return guided(vehicle, *guide, meter);
  // Before its turn, because the caller decides how long this takes.
  std::optional<Tailoring> tailoring;
  if (!vehicle.key.is_bare() && !similar_to(wanted_for(vehicle).vehicle).same_vehicle)
    tailoring = vehicle.key.tailoring(*vehicle.profile, meter);
  const auto turn = wait_for_turn(*vehicle.profile, meter);
  if (Found found = find(vehicle); found.graph) return found;
  Found made = make(wanted_for(vehicle), std::move(tailoring));
  const std::lock_guard lock(mutex_);
  debts_.forget(vehicle);
  return made;
}

std::optional<ResolvedVehicle> GraphProvider::guide_of(const ResolvedVehicle& vehicle) {
  if (!vehicle.can_be_guided || vehicle.is_pinned || vehicle.key.wishes.empty()) return std::nullopt;
  const std::lock_guard lock(mutex_);
  if (debts_.is_due(vehicle) || cache_.peek(*vehicle.profile, under_its_traffic(vehicle).vehicle.key))
    return std::nullopt;
  return ResolvedVehicle{.profile = vehicle.profile,
                         .key = vehicle.key.without_preferences(),
                         .size = vehicle.size,
                         .traffic = vehicle.traffic};
}

GraphProvider::Found GraphProvider::guided(const ResolvedVehicle& vehicle, const ResolvedVehicle& guide, Meter meter) {
  Preferences preferences = vehicle.key.preferences(*vehicle.profile, meter);
  // Laying out its own areas is work too, which a graph in the cache would save.
  std::uint64_t laid = 0;
  for (const auto& [areas, state] : preferences.layers().subspan(vehicle.key.zones.size())) laid += areas->segments;
  note_work(vehicle, laid);
  Found found = get(guide, meter);
  found.graph = std::make_shared<RoutingGraph>(found.graph, std::move(preferences),
                                               [this, vehicle](std::uint64_t settled) { note_work(vehicle, settled); });
  return found;
}

void GraphProvider::note_work(const ResolvedVehicle& vehicle, std::uint64_t settled) {
  const std::lock_guard lock(mutex_);
  debts_.add(vehicle, settled);
}

std::unique_lock<std::timed_mutex> GraphProvider::wait_for_turn(const ProfileData& profile, Meter meter) {
  std::unique_lock turn(turns_to_make_.at(&profile), std::defer_lock);
  // By the system's clock, because ThreadSanitizer does not see a lock that is taken by the steady one.
  while (!turn.try_lock_until(std::chrono::system_clock::now() + std::chrono::milliseconds(20))) meter.check_in();
  return turn;
}

void GraphProvider::prepare(const ProfileData& profile) {
  const std::lock_guard turn(turns_to_make_.at(&profile));
  make(wanted_for(own_vehicle(profile)));
}

SimilarGraphs GraphProvider::similar_to(const ResolvedVehicle& vehicle) {
  const ProfileData& profile = *vehicle.profile;
  const VehicleKey& key = vehicle.key;
  const std::lock_guard lock(mutex_);
  const SharedGraph sibling = peek_without_pass(vehicle);
  return {cache_.peek(profile, key), sibling ? sibling : cache_.peek(profile, key.bare()), cache_.base(profile)};
}

SharedGraph GraphProvider::peek_without_pass(const ResolvedVehicle& vehicle) const {
  if (!vehicle.without_pass || vehicle.key.is_bare()) return nullptr;
  VehicleKey key = *vehicle.without_pass;
  key.live_class = vehicle.key.live_class;
  key.conditions = vehicle.key.conditions;
  return cache_.peek(*vehicle.profile, key);
}

// The plainer graph comes first, and serves later requests too: the bare vehicle, or the profile's own.
GraphProvider::Found GraphProvider::make(const Wanted& wanted, std::optional<Tailoring> tailoring) {
  const auto& [vehicle, traffic, version] = wanted;
  const VehicleKey& key = vehicle.key;
  if (!key.is_own() && !similar_to(vehicle).same_vehicle)
    make({{vehicle.profile, key.is_bare() ? VehicleKey() : key.bare()}, traffic, version});

  SharedGraph graph = derive_graph(key, traffic->stretches(key.live_class), similar_to(vehicle), std::move(tailoring));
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
