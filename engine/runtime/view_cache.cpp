#include "engine/runtime/view_cache.h"

#include <algorithm>
#include <chrono>

namespace waymark {
namespace {

// On a small map, looking through the entries would cost more than their memory does.
constexpr std::size_t kMostEntries = 256;

}  // namespace

void ViewCache::add_profile(const ProfileData& profile) {
  const auto stored = std::make_shared<View>(profile);
  profiles_[&profile] = {stored, stored->roads().live()};
}

Readiness ViewCache::readiness(const Request& request) {
  const std::lock_guard lock(mutex_);
  const ProfileState& state = profiles_.at(request.profile);
  if (request.key.is_own() && state.live->empty()) return Readiness::kReady;
  const auto entry = entry_for(request.profile, request.key);
  if (entry == entries_.end()) return Readiness::kNew;
  return entry->view->roads().live() == state.live ? Readiness::kReady : Readiness::kOutdated;
}

ViewCache::Found ViewCache::find(const Request& request) {
  Entries dropped;
  const std::lock_guard lock(mutex_);
  const ProfileState& state = profiles_.at(request.profile);
  if (request.key.is_own() && state.live->empty()) return {state.stored, traffic_version_};
  const auto entry = entry_for(request.profile, request.key);
  if (entry == entries_.end() || entry->view->roads().live() != state.live) return {nullptr, traffic_version_};
  entries_.splice(entries_.begin(), entries_, entry);
  entry->request.is_kept |= request.is_kept;
  entry->is_reused = true;
  Found found = {entry->view, traffic_version_};
  if (entry->view->lazy_bytes() > 0) trim(dropped);
  return found;
}

ViewCache::Found ViewCache::get(Request request, Meter meter) {
  if (Found found = find(request); found.view) return found;
  // Before its turn, because the caller decides how long this takes.
  if (!request.key.avoid.empty() && !any_view(request.profile, request.key))
    request.avoided = std::make_shared<Stretches>(request.key.avoided(*request.profile, meter));
  std::unique_lock turn(turn_to_make_, std::defer_lock);
  while (!turn.try_lock_until(std::chrono::system_clock::now() + std::chrono::milliseconds(20))) meter.check_in();
  if (Found found = find(request); found.view) return found;
  return customized(request);
}

void ViewCache::prepare(const ProfileData& profile) {
  const std::lock_guard turn(turn_to_make_);
  customized({&profile, {}, true});
}

// Each view is derived from a plainer one: with areas from the same vehicle without, and that from the profile's own.
ViewCache::Found ViewCache::customized(const Request& request) {
  if (!request.key.is_own() && !any_view(request.profile, request.key)) {
    const VehicleKey plainer = request.key.avoid.empty() ? VehicleKey() : VehicleKey{request.key.kind};
    customized({request.profile, plainer, plainer.is_own()});
  }
  Entries dropped;
  std::unique_lock lock(mutex_);
  const std::shared_ptr<const Stretches> live = profiles_.at(request.profile).live;
  const std::uint64_t version = traffic_version_;
  lock.unlock();
  std::shared_ptr<const View> view = make(request, live);
  lock.lock();
  // An update that came meanwhile may have left a newer one.
  if (live == profiles_.at(request.profile).live || entry_for(request.profile, request.key) == entries_.end())
    keep({request.profile, request.key, request.is_kept || request.key.is_own()}, view, dropped);
  trim(dropped);
  return {std::move(view), version};
}

std::shared_ptr<const View> ViewCache::make(const Request& request, const std::shared_ptr<const Stretches>& live) {
  const ProfileData& profile = *request.profile;
  const auto from = [&](const View& similar, Permits permits, Stretches closed) {
    return std::make_shared<View>(similar, Roads(profile.network(), std::move(permits), live, std::move(closed)));
  };
  if (auto same = any_view(&profile, request.key))
    return same->roads().live() == live ? same : from(*same, same->roads().permits(), same->roads().avoided());
  const Stretches avoided = request.avoided ? *request.avoided : request.key.avoided(profile, {});
  if (const auto alike = any_view(&profile, {request.key.kind})) return from(*alike, alike->roads().permits(), avoided);
  const auto own = any_view(&profile, {});
  return from(own ? *own : *profiles_.at(&profile).stored, request.key.permits(profile), avoided);
}

ViewCache::Successor ViewCache::prepare_successor(Live live) {
  Successor successor = {std::move(live)};
  {
    const std::lock_guard lock(mutex_);
    for (const auto& [profile, stretches] : successor.live) {
      if (!stretches->empty() && entry_for(profile, {}) == entries_.end())
        successor.views.emplace_back(Request{profile, {}, true}, nullptr);
    }
    for (const Entry& entry : entries_) {
      if (entry.request.is_kept && successor.live.contains(entry.request.profile))
        successor.views.emplace_back(entry.request, nullptr);
    }
  }
  for (auto& [request, view] : successor.views) view = make(request, successor.live.at(request.profile));
  return successor;
}

void ViewCache::publish(Successor&& successor, std::uint64_t traffic_version) {
  Entries dropped;
  const std::lock_guard lock(mutex_);
  for (auto& [profile, live] : successor.live) profiles_.at(profile).live.swap(live);
  traffic_version_ = traffic_version;
  for (auto& [request, view] : successor.views) keep(request, std::move(view), dropped);
  for (Entry& entry : entries_) measure(entry);
  trim(dropped);
}

std::shared_ptr<const View> ViewCache::any_view(const ProfileData* profile, const VehicleKey& key) {
  const std::lock_guard lock(mutex_);
  const auto entry = entry_for(profile, key);
  return entry != entries_.end() ? entry->view : nullptr;
}

ViewCache::Entries::iterator ViewCache::entry_for(const ProfileData* profile, const VehicleKey& key) {
  return std::ranges::find_if(
      entries_, [&](const Entry& entry) { return entry.request.profile == profile && entry.request.key == key; });
}

void ViewCache::keep(const Request& request, std::shared_ptr<const View> view, Entries& dropped) {
  const auto older = entry_for(request.profile, request.key);
  Entry& entry = entries_.emplace_front(Entry{request, std::move(view)});
  if (older != entries_.end()) {
    entry.request.is_kept |= older->request.is_kept;
    entry.is_reused = true;
    dropped.splice(dropped.end(), entries_, older);
  }
  measure(entry);
}

void ViewCache::measure(Entry& entry) {
  if (entry.request.is_kept) return;
  const auto own = entry_for(entry.request.profile, {});
  entry.bytes =
      entry.view->bytes_beyond(own != entries_.end() ? *own->view : *profiles_.at(entry.request.profile).stored);
}

// Views that served a single request go first, so that a flood of those does not push out the regular ones.
// The latest always stays: else a vehicle too large for the limit would be customized for every request.
void ViewCache::trim(Entries& dropped) {
  const auto bytes_of_entry = [](const Entry& entry) { return entry.bytes + entry.view->lazy_bytes(); };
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
