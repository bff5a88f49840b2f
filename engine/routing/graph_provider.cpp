#include "engine/routing/graph_provider.h"

#include <algorithm>
#include <chrono>

namespace waymark {
namespace {

// On a small map, looking through the entries would cost more than their memory does.
constexpr std::size_t kMostEntries = 256;

}  // namespace

void GraphProvider::add_profile(const ProfileData& profile) {
  const auto stored = std::make_shared<RoutingGraph>(profile);
  profiles_[&profile] = {stored, stored->weighting().live()};
}

Readiness GraphProvider::readiness(const Request& request) {
  const std::lock_guard lock(mutex_);
  const ProfileState& state = profiles_.at(request.profile);
  if (request.key.is_own() && state.live->empty()) return Readiness::kReady;
  const auto entry = entry_for(request.profile, request.key);
  if (entry == entries_.end()) return Readiness::kNew;
  return entry->graph->weighting().live() == state.live ? Readiness::kReady : Readiness::kOutdated;
}

GraphProvider::Found GraphProvider::find(const Request& request) {
  Entries dropped;
  const std::lock_guard lock(mutex_);
  const ProfileState& state = profiles_.at(request.profile);
  if (request.key.is_own() && state.live->empty()) return {state.stored, traffic_version_};
  const auto entry = entry_for(request.profile, request.key);
  if (entry == entries_.end() || entry->graph->weighting().live() != state.live) return {nullptr, traffic_version_};
  entries_.splice(entries_.begin(), entries_, entry);
  entry->request.is_kept |= request.is_kept;
  entry->is_reused = true;
  Found found = {entry->graph, traffic_version_};
  if (entry->graph->lazy_bytes() > 0) trim(dropped);
  return found;
}

GraphProvider::Found GraphProvider::get(Request request, Meter meter) {
  if (Found found = find(request); found.graph) return found;
  // Before its turn, because the caller decides how long this takes.
  if (!request.key.avoid.empty() && !any_graph(request.profile, request.key))
    request.avoided = std::make_shared<Stretches>(request.key.avoided(*request.profile, meter));
  std::unique_lock turn(turn_to_make_, std::defer_lock);
  while (!turn.try_lock_until(std::chrono::system_clock::now() + std::chrono::milliseconds(20))) meter.check_in();
  if (Found found = find(request); found.graph) return found;
  return customized(request);
}

void GraphProvider::prepare(const ProfileData& profile) {
  const std::lock_guard turn(turn_to_make_);
  customized({&profile, {}, true});
}

// Each graph is derived from a plainer one: with areas from the same vehicle without, and that from the profile's own.
GraphProvider::Found GraphProvider::customized(const Request& request) {
  if (!request.key.is_own() && !any_graph(request.profile, request.key)) {
    const VehicleKey plainer = request.key.avoid.empty() ? VehicleKey() : VehicleKey{request.key.kind};
    customized({request.profile, plainer, plainer.is_own()});
  }
  Entries dropped;
  std::unique_lock lock(mutex_);
  const std::shared_ptr<const Stretches> live = profiles_.at(request.profile).live;
  const std::uint64_t version = traffic_version_;
  lock.unlock();
  std::shared_ptr<const RoutingGraph> graph = make(request, live);
  lock.lock();
  // An update that came meanwhile may have left a newer one.
  if (live == profiles_.at(request.profile).live || entry_for(request.profile, request.key) == entries_.end())
    keep({request.profile, request.key, request.is_kept || request.key.is_own()}, graph, dropped);
  trim(dropped);
  return {std::move(graph), version};
}

std::shared_ptr<const RoutingGraph> GraphProvider::make(const Request& request,
                                                        const std::shared_ptr<const Stretches>& live) {
  const ProfileData& profile = *request.profile;
  const auto from = [&](const RoutingGraph& similar, AccessFlags access, Stretches closed) {
    return std::make_shared<RoutingGraph>(similar,
                                          Weighting(profile.network(), std::move(access), live, std::move(closed)));
  };
  if (auto same = any_graph(&profile, request.key))
    return same->weighting().live() == live ? same
                                            : from(*same, same->weighting().access(), same->weighting().avoided());
  const Stretches avoided = request.avoided ? *request.avoided : request.key.avoided(profile, {});
  if (const auto alike = any_graph(&profile, {request.key.kind}))
    return from(*alike, alike->weighting().access(), avoided);
  const auto own = any_graph(&profile, {});
  return from(own ? *own : *profiles_.at(&profile).stored, request.key.access(profile), avoided);
}

GraphProvider::Successor GraphProvider::prepare_successor(Live live) {
  Successor successor = {std::move(live)};
  {
    const std::lock_guard lock(mutex_);
    for (const auto& [profile, stretches] : successor.live) {
      if (!stretches->empty() && entry_for(profile, {}) == entries_.end())
        successor.graphs.emplace_back(Request{profile, {}, true}, nullptr);
    }
    for (const Entry& entry : entries_) {
      if (entry.request.is_kept && successor.live.contains(entry.request.profile))
        successor.graphs.emplace_back(entry.request, nullptr);
    }
  }
  for (auto& [request, graph] : successor.graphs) graph = make(request, successor.live.at(request.profile));
  return successor;
}

void GraphProvider::publish(Successor&& successor, std::uint64_t traffic_version) {
  Entries dropped;
  const std::lock_guard lock(mutex_);
  for (auto& [profile, live] : successor.live) profiles_.at(profile).live.swap(live);
  traffic_version_ = traffic_version;
  for (auto& [request, graph] : successor.graphs) keep(request, std::move(graph), dropped);
  for (Entry& entry : entries_) measure(entry);
  trim(dropped);
}

std::shared_ptr<const RoutingGraph> GraphProvider::any_graph(const ProfileData* profile, const VehicleKey& key) {
  const std::lock_guard lock(mutex_);
  const auto entry = entry_for(profile, key);
  return entry != entries_.end() ? entry->graph : nullptr;
}

GraphProvider::Entries::iterator GraphProvider::entry_for(const ProfileData* profile, const VehicleKey& key) {
  return std::ranges::find_if(
      entries_, [&](const Entry& entry) { return entry.request.profile == profile && entry.request.key == key; });
}

void GraphProvider::keep(const Request& request, std::shared_ptr<const RoutingGraph> graph, Entries& dropped) {
  const auto older = entry_for(request.profile, request.key);
  Entry& entry = entries_.emplace_front(Entry{request, std::move(graph)});
  if (older != entries_.end()) {
    entry.request.is_kept |= older->request.is_kept;
    entry.is_reused = true;
    dropped.splice(dropped.end(), entries_, older);
  }
  measure(entry);
}

void GraphProvider::measure(Entry& entry) {
  if (entry.request.is_kept) return;
  const auto own = entry_for(entry.request.profile, {});
  entry.bytes =
      entry.graph->bytes_beyond(own != entries_.end() ? *own->graph : *profiles_.at(entry.request.profile).stored);
}

// Graphs that served a single request go first, so that a flood of those does not push out the regular ones.
// The latest always stays: else a vehicle too large for the limit would be customized for every request.
void GraphProvider::trim(Entries& dropped) {
  const auto bytes_of_entry = [](const Entry& entry) { return entry.bytes + entry.graph->lazy_bytes(); };
  std::size_t bytes = 0;
  std::size_t count = 0;
  for (const Entry& entry : entries_) {
    bytes += entry.request.is_kept ? 0 : bytes_of_entry(entry);
    count += entry.request.is_kept ? 0 : 1;
  }
  for (const bool reused : {false, true}) {
    for (auto next = entries_.end(); (bytes > most_bytes_ || count > kMostEntries) && count > 1;) {
      const auto entry = std::prev(next);
      if (entry == entries_.begin()) break;
      if (entry->request.is_kept || entry->is_reused != reused) {
        next = entry;
        continue;
      }
      bytes -= std::min(bytes, bytes_of_entry(*entry));
      --count;
      dropped.splice(dropped.end(), entries_, entry);
    }
  }
}

}  // namespace waymark
