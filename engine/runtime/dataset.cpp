#include "engine/runtime/dataset.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/profile_names.h"
#include "engine/base/utf8.h"
#include "engine/events/event_check.h"
#include "engine/routing/areas_on_roads.h"
#include "engine/routing/route_check.h"
#include "engine/routing/timed_graphs.h"

namespace waymark {

ResolvedVehicle Dataset::resolved(const Named& named, const Vehicle& whole) {
  ResolvedVehicle vehicle = {.profile = named.profile,
                             .key = VehicleKey::of(*named.profile, whole),
                             .size = size_of(*named.profile, whole),
                             .approach = whole.approach.value_or(Approach::kUnrestricted),
                             .speeds = whole.speeds.value_or(SpeedBasis::kFree),
                             .preset = named.preset,
                             .zones = named.zones};
  for (const NamedZone* zone : named.zones) {
    if (zone->layer) vehicle.key.zones.push_back(zone->layer);
  }
  return vehicle;
}

Dataset::Dataset(const std::filesystem::path& path, const RouterOptions& options)
    : store_(path, options.mmap),
      workers_(options.threads),
      graphs_(std::min(options.vehicle_cache_mb, SIZE_MAX / 1'000'000) * 1'000'000) {
  for (const ProfileInfo& profile : info().profiles) {
    all_profiles_.push_back(&profiles_.emplace_back(store_, profile, workers_));
    graphs_.add_profile(profiles_.back());
    named_[profile.name] = {&profiles_.back(), nullptr};
  }
  for (const Preset& preset : options.presets) add_preset(preset);
  for (const Zone& zone : options.zones) add_zone(zone);
  for (auto& [name, named] : named_)
    named.usual = resolved(named, named.preset != nullptr ? named.preset->vehicle : Vehicle());
  return_free_memory();
}

void Dataset::load_traffic(const std::filesystem::path& store, bool saves, const WallClock& clock) {
  traffic_ = std::make_unique<LiveTraffic>(all_profiles_, graphs_, store, saves, clock);
}

void Dataset::take_traffic_from(Dataset& predecessor) {
  traffic_ = std::make_unique<LiveTraffic>(all_profiles_, graphs_, *predecessor.traffic_);
}

void Dataset::check() const {
  store_.verify_checksums();
  if (store_.is_mapped()) return;
  // Not on the cached graph, which would keep what Dijkstra needs in memory.
  for (const ProfileData& data : profiles_) check_routes(store_, RoutingGraph(data), {.sources = 2, .ch_targets = 20});
}

void Dataset::prepare_like(const Dataset& other) {
  std::unique_lock lock(other.prepared_mutex_);
  const std::set<std::string> names = other.prepared_;
  lock.unlock();
  for (const std::string& name : names) {
    if (is_taken(name)) prepare(name, {});
  }
}

bool Dataset::is_taken(std::string_view name) const { return named_.contains(name); }

void Dataset::add_preset(const Preset& preset) {
  try {
    if (!is_profile_name(preset.name))
      throw Error(ErrorCode::kInvalidValue, "Its name must consist of letters, digits, _ and -.");
    if (is_taken(preset.name)) throw Error(ErrorCode::kInvalidValue, "A profile or another preset has that name.");
    if (preset.timing.arrive_by) throw Error(ErrorCode::kInvalidValue, "Only a request can have arrive_by.");
    if (const std::optional<Time>& time = preset.timing.depart_at)
      Calendar(info().timezones, nullptr).instant_of(*time, {}, {});
    if (preset.radius_m && !(*preset.radius_m >= 0))
      throw Error(ErrorCode::kInvalidValue, "Its radius must be 0 or more.");
    const Named named = {&profile(preset.profile), &presets_.emplace_back(preset)};
    resolved(named, preset.vehicle);
    named_[preset.name] = named;
  } catch (const Error& error) {
    throw Error(error.code(), fmt::format("The preset \"{}\" cannot be used. {}", preset.name, error.what()));
  }
}

void Dataset::add_zone(const Zone& zone) {
  try {
    if (zone.name.empty() || std::ranges::count(zones_, zone.name, &NamedZone::name) > 0)
      throw Error(ErrorCode::kInvalidValue, "It needs a name of its own.");
    std::set<std::string> bound;
    for (const std::string& name : zone.profiles)
      bound.insert(find_preset(name) != nullptr ? name : profile(name).info().name);
    std::map<const ProfileData*, const NamedZone*> laid;
    for (auto& [name, named] : named_) {
      if (!bound.empty() && !bound.contains(name) && !bound.contains(named.profile->info().name)) continue;
      const NamedZone*& on_roads = laid[named.profile];
      if (on_roads == nullptr) on_roads = &zones_.emplace_back(lay_zone(*named.profile, zone));
      named.zones.push_back(on_roads);
    }
  } catch (const Error& error) {
    throw Error(error.code(), fmt::format("The zone {} cannot be used. {}", quote(zone.name), error.what()));
  }
}

const Preset* Dataset::find_preset(std::string_view name) const {
  const auto named = named_.find(name);
  return named != named_.end() ? named->second.preset : nullptr;
}

const ProfileData& Dataset::profile(std::string_view name) const {
  if (name.empty()) return profiles_.front();
  for (const std::string_view wanted : {name, resolve_alias(name)}) {
    for (const ProfileData& candidate : profiles_) {
      if (candidate.info().name == wanted) return candidate;
    }
  }
  std::vector<std::string_view> names;
  names.reserve(profiles_.size() + presets_.size());
  for (const ProfileData& candidate : profiles_) names.emplace_back(candidate.info().name);
  for (const Preset& preset : presets_) names.emplace_back(preset.name);
  throw Error(ErrorCode::kInvalidValue,
              fmt::format("Unknown profile \"{}\". This dataset has: {}.", name, fmt::join(names, ", ")));
}

ResolvedVehicle Dataset::resolve(std::string_view name, const Vehicle& vehicle) const {
  store_.check_unchanged();
  const auto found = named_.find(name);
  const Named& named = found != named_.end() ? found->second : named_.at(profile(name).info().name);
  if (named.preset == nullptr && named.usual.key.is_own()) return resolved(named, vehicle);
  ResolvedVehicle result =
      resolved(named, named.preset != nullptr ? combined(named.preset->vehicle, vehicle) : vehicle);
  result.is_pinned = result.key == named.usual.key && result.size == named.usual.size;
  return result;
}

TimePlan Dataset::plan_time(const ResolvedVehicle& vehicle, const TimeWish& wish, Instant now) {
  return waymark::plan_time(wish, vehicle.preset != nullptr ? vehicle.preset->timing : Timing(), vehicle, graphs_, now);
}

Readiness Dataset::readiness(const ResolvedVehicle& vehicle, const TimePlan& plan) {
  if (!plan.reading) return graphs_.readiness(vehicle);
  const Readiness readiness = plan.graphs->readiness(plan.period(), *plan.reading);
  return readiness == Readiness::kReady && plan.time && plan.time->runs ? Readiness::kSearching : readiness;
}

Context Dataset::context(const ResolvedVehicle& vehicle, const Budget& budget, const TimePlan& plan) {
  auto [graph, traffic_version] =
      plan.reading
          ? GraphProvider::Found{plan.graphs->get(plan.period(), *plan.reading, Meter(budget)), plan.traffic_version}
          : graphs_.get(vehicle, Meter(budget));
  return {shared_from_this(), std::move(graph), info().version, traffic_version, vehicle.approach, budget,
          vehicle.size,       plan.time,        plan.graphs,    vehicle.preset,  vehicle.zones};
}

void Dataset::prepare(std::string_view name, const Vehicle& vehicle) {
  const ResolvedVehicle resolved = resolve(name, vehicle);
  const ProfileData& data = *resolved.profile;
  if (resolved.key.is_own() || (resolved.is_pinned && resolved.preset == nullptr)) {
    data.osm_ids();
    data.osm_index();
    data.segment_order();
    graphs_.prepare(data);
  }
  graphs_.get(resolved);
  if (!resolved.key.is_own() && !resolved.is_pinned) return;
  const std::lock_guard lock(prepared_mutex_);
  prepared_.emplace(resolved.is_pinned && resolved.preset != nullptr ? name : data.info().name);
}

const ProfileData& Dataset::profile_for_update(std::string_view name) const {
  if (const Preset* preset = find_preset(name)) {
    throw Error(ErrorCode::kInvalidValue,
                fmt::format("\"{}\" is a preset. Send traffic for its profile, {}, which binds it too.", name,
                            profile(preset->profile).info().name));
  }
  return profile(name);
}

TrafficReport Dataset::update(const TrafficUpdate& update, FileSource* file) {
  store_.check_unchanged();
  std::vector<const ProfileData*> profiles;
  for (const std::string& name : update.profiles) {
    if (const ProfileData* named = &profile_for_update(name); std::ranges::count(profiles, named) == 0)
      profiles.push_back(named);
  }
  return traffic_->update(profiles, update.speeds, update.mode, file);
}

// Gives the event the form in which it is stored.
void Dataset::complete(Event& event, bool is_from_file) const {
  check_event(event);
  if (!event.schedule.empty() && event.timezone.empty()) event.timezone = info().timezone();
  for (auto* time : {&event.starts, &event.ends}) {
    if (*time) *time = std::chrono::floor<std::chrono::seconds>(**time);
  }
  if (is_bound(event)) return;
  if (!event.schedule.empty() && info().holidays.empty() && OpeningHours(event.schedule).names_holidays())
    throw Error(ErrorCode::kInvalidValue, "its schedule names public holidays: build the dataset with --holidays");
  std::set<std::string> names;
  for (const std::string& name : event.profiles) {
    if (name.empty()) throw Error(ErrorCode::kInvalidValue, "a profile's name is empty");
    const bool is_unknown = !is_taken(name) && !is_taken(resolve_alias(name));
    names.insert(is_from_file && is_unknown ? name : profile_for_update(name).info().name);
  }
  event.profiles.assign(names.begin(), names.end());
}

EventReport Dataset::update(EventUpdate update, FileSource* file) {
  store_.check_unchanged();
  check_event_count(update.events.size());
  for (Event& event : update.events) {
    try {
      complete(event, file != nullptr);
    } catch (const Error& error) {
      throw about_event(event.id, error);
    }
  }
  return traffic_->update(std::move(update), file);
}

}  // namespace waymark
