// GraphProvider's part for requests with a time.

#include "engine/routing/graph_provider.h"
#include "engine/timed/conditions.h"

namespace waymark {
namespace {

ResolvedVehicle under_conditions(ResolvedVehicle vehicle, const Conditions& conditions) {
  vehicle.key.conditions = conditions.key();
  vehicle.is_pinned = false;
  return vehicle;
}

}  // namespace

GraphProvider::Prospect GraphProvider::prospect(const ResolvedVehicle& vehicle) {
  const std::shared_ptr<const TrafficState> own = vehicle.traffic.lock();
  const std::lock_guard lock(mutex_);
  const TrafficState& traffic = own ? *own : traffic_;
  return {traffic.outlooks.at(vehicle.profile), traffic.version, cache_.stored(*vehicle.profile)};
}

Readiness GraphProvider::readiness(const ResolvedVehicle& vehicle, const Conditions& conditions) {
  const ResolvedVehicle timed = under_conditions(vehicle, conditions);
  const std::lock_guard lock(mutex_);
  if (cache_.is_current(timed, conditions.roads().source())) return Readiness::kReady;
  return cache_.peek(*timed.profile, timed.key) ? Readiness::kOutdated : Readiness::kNew;
}

SharedGraph GraphProvider::find_timed(const ResolvedVehicle& timed, const Conditions& conditions) {
  GraphCache::Dropped dropped;
  const std::lock_guard lock(mutex_);
  return cache_.use(timed, conditions.roads().source(), dropped);
}

SharedGraph GraphProvider::get(const ResolvedVehicle& vehicle, const Conditions& conditions, Meter meter) {
  const ResolvedVehicle timed = under_conditions(vehicle, conditions);
  if (SharedGraph graph = find_timed(timed, conditions)) return graph;

  std::unique_lock lock(mutex_);
  const bool knows_areas = cache_.latest_like(*timed.profile, timed.key) != nullptr;
  lock.unlock();
  std::optional<Tailoring> tailoring;
  if (!knows_areas) tailoring = timed.key.tailoring(*timed.profile, meter);

  // A graph that only snaps is soon made, and need not wait behind hierarchies.
  if (conditions.reading() == Reading::kWorstCase) return make_timed(timed, conditions, std::move(tailoring));
  const auto turn = wait_for_turn(*timed.profile, meter);
  SharedGraph graph = find_timed(timed, conditions);
  return graph ? graph : make_timed(timed, conditions, std::move(tailoring));
}

SharedGraph GraphProvider::get_if_earned(const ResolvedVehicle& vehicle, const Conditions& conditions) {
  const ResolvedVehicle timed = under_conditions(vehicle, conditions);
  if (SharedGraph graph = find_timed(timed, conditions)) return graph;

  std::unique_lock turn(turns_to_make_.at(timed.profile), std::defer_lock);
  {
    const std::lock_guard lock(mutex_);
    if (!debts_.is_due(timed) || !turn.try_lock()) return nullptr;
    debts_.forget(timed);
  }
  return make_timed(timed, conditions, {});
}

void GraphProvider::note_work_without(const ResolvedVehicle& vehicle, const Conditions& conditions,
                                      std::uint64_t settled) {
  note_work(under_conditions(vehicle, conditions), settled);
}

SharedGraph GraphProvider::make_timed(const ResolvedVehicle& timed, const Conditions& conditions,
                                      std::optional<Tailoring> tailoring) {
  const ProfileData& profile = *timed.profile;
  std::unique_lock lock(mutex_);
  const SharedGraph older = cache_.peek(profile, timed.key);
  const SharedGraph alike = older ? older : cache_.latest_like(profile, timed.key);
  const SharedGraph base = alike ? alike : cache_.base(profile);
  const SharedGraph sibling = older ? nullptr : peek_without_pass(timed);
  lock.unlock();

  if (!tailoring) tailoring = alike ? alike->weighting().tailoring() : timed.key.tailoring(profile, {});
  AccessFlags usual =
      conditions.has_rules() && (alike || !timed.key.kind) ? base->weighting().access() : timed.key.access(profile);
  auto graph = std::make_shared<const RoutingGraph>(sibling ? *sibling : *base,
                                                    conditions.weighting(std::move(usual), std::move(*tailoring)),
                                                    conditions.reading() != Reading::kWorstCase);

  GraphCache::Dropped dropped;
  lock.lock();
  // A request that has outlived an update may ask again, but must not replace the newer graph.
  if (!cache_.is_current(timed, traffic_.outlooks.at(&profile)))
    cache_.put(timed, graph, conditions.roads().source(), dropped);
  cache_.trim(dropped);
  lock.unlock();
  if (!dropped.empty()) {
    dropped.clear();
    return_free_memory();
  }
  return graph;
}

}  // namespace waymark
