#include "engine/routing/graph_cache.h"

#include <algorithm>
#include <utility>

namespace waymark {
namespace {

// On a small map, looking through the entries would cost more than their memory does.
constexpr std::size_t kMostEntries = 256;

}  // namespace

GraphCache::Entries::const_iterator GraphCache::find(const ProfileData& profile, const VehicleKey& key) const {
  return std::ranges::find_if(
      entries_, [&](const Entry& entry) { return entry.vehicle.profile == &profile && entry.vehicle.key == key; });
}

SharedGraph GraphCache::peek(const ProfileData& profile, const VehicleKey& key) const {
  const auto entry = find(profile, key);
  return entry != entries_.end() ? entry->graph : nullptr;
}

SharedGraph GraphCache::latest_like(const ProfileData& profile, const VehicleKey& key) const {
  const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
    return entry.vehicle.profile == &profile && entry.vehicle.key.is_like(key) && entry.graph->has_hierarchy();
  });
  return found != entries_.end() ? found->graph : nullptr;
}

SharedGraph GraphCache::base(const ProfileData& profile) const {
  const SharedGraph customized = peek(profile, {});
  return customized ? customized : stored(profile);
}

bool GraphCache::is_current(const ResolvedVehicle& vehicle, const Basis& traffic) const {
  const auto found = find(*vehicle.profile, vehicle.key);
  return found != entries_.end() && found->traffic.lock() == traffic;
}

SharedGraph GraphCache::use(const ResolvedVehicle& vehicle, const Basis& traffic, Dropped& dropped) {
  const auto found = find(*vehicle.profile, vehicle.key);
  if (found == entries_.end() || found->traffic.lock() != traffic) return nullptr;
  entries_.splice(entries_.begin(), entries_, found);
  Entry& entry = entries_.front();
  entry.vehicle.is_pinned |= vehicle.is_pinned;
  entry.is_reused = true;
  if (entry.graph->lazy_bytes() > 0) trim(dropped);
  return entry.graph;
}

void GraphCache::unpin(const ProfileData& profile) {
  for (Entry& entry : entries_) {
    if (entry.vehicle.profile == &profile) entry.vehicle.is_pinned = entry.vehicle.key.is_own();
  }
}

void GraphCache::put(const ResolvedVehicle& vehicle, SharedGraph graph, const Basis& traffic, Dropped& dropped) {
  const auto older = find(*vehicle.profile, vehicle.key);
  Entry& entry = entries_.emplace_front(Entry{vehicle, std::move(graph), traffic});
  entry.vehicle.is_pinned |= vehicle.key.is_own();
  if (older != entries_.end()) {
    entry.vehicle.is_pinned |= older->vehicle.is_pinned;
    entry.is_reused = true;
    dropped.push_back(older->graph);
    entries_.erase(older);
  }
  measure(entry);
}

void GraphCache::measure(Entry& entry) const {
  if (!entry.vehicle.is_pinned) entry.bytes = entry.graph->bytes_beyond(*base(*entry.vehicle.profile));
}

void GraphCache::measure_all() {
  for (Entry& entry : entries_) measure(entry);
}

// Graphs that served a single request go first, so that a flood of those does not push out the regular ones.
// The latest always stays: else a vehicle too large for the limit would be customized for every request.
void GraphCache::trim(Dropped& dropped) {
  const auto bytes_of_entry = [](const Entry& entry) { return entry.bytes + entry.graph->lazy_bytes(); };
  std::size_t bytes = 0;
  std::size_t count = 0;
  for (const Entry& entry : entries_) {
    bytes += entry.vehicle.is_pinned ? 0 : bytes_of_entry(entry);
    count += entry.vehicle.is_pinned ? 0 : 1;
  }
  for (const bool reused : {false, true}) {
    for (auto next = entries_.end(); (bytes > most_bytes_ || count > kMostEntries) && count > 1;) {
      const auto entry = std::prev(next);
      if (entry == entries_.begin()) break;
      if (entry->vehicle.is_pinned || entry->is_reused != reused) {
        next = entry;
        continue;
      }
      bytes -= std::min(bytes, bytes_of_entry(*entry));
      --count;
      dropped.push_back(std::move(entry->graph));
      entries_.erase(entry);
    }
  }
}

}  // namespace waymark
