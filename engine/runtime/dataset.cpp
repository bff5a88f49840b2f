#include "engine/runtime/dataset.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/profile_names.h"
#include "engine/events/event_check.h"
#include "engine/routing/route_check.h"
#include "engine/routing/timed_graphs.h"

namespace waymark {
namespace {

ResolvedVehicle resolved(const ProfileData& profile, const Vehicle& whole) {
  return {&profile,
          VehicleKey::of(profile, whole),
          size_of(profile, whole),
          false,
          whole.approach.value_or(Approach::kUnrestricted),
          whole.speeds.value_or(Speeds::kFree)};
}

}  // namespace

Dataset::Dataset(const std::filesystem::path& path, const RouterOptions& options)
    : store_(path, options.mmap),
      workers_(options.threads),
      graphs_(std::min(options.vehicle_cache_mb, SIZE_MAX / 1'000'000) * 1'000'000) {
  for (const ProfileInfo& profile : info().profiles) {
    all_profiles_.push_back(&profiles_.emplace_back(store_, profile, workers_));
    graphs_.add_profile(profiles_.back());
  }
  for (const Preset& preset : options.presets) add_preset(preset);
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

bool Dataset::is_taken(std::string_view name) const {
  return find_preset(name) != nullptr || std::ranges::count(info().profiles, name, &ProfileInfo::name) > 0;
}

void Dataset::add_preset(const Preset& preset) {
  try {
    if (!is_profile_name(preset.name))
      throw Error(ErrorCode::kInvalidValue, "Its name must consist of letters, digits, _ and -.");
    if (is_taken(preset.name)) throw Error(ErrorCode::kInvalidValue, "A profile or another preset has that name.");
    if (preset.timing.arrive_by) throw Error(ErrorCode::kInvalidValue, "Only a request can have arrive_by.");
    if (const std::optional<Time>& time = preset.timing.depart_at)
      Calendar(info().timezones, nullptr).instant_of(*time, {}, {});
    preset_vehicles_[preset.name] = resolved(profile(preset.profile), preset.vehicle);
  } catch (const Error& error) {
    throw Error(error.code(), fmt::format("The preset \"{}\" cannot be used. {}", preset.name, error.what()));
  }
  presets_.push_back(preset);
}

const Preset* Dataset::find_preset(std::string_view name) const {
  const auto preset = std::ranges::find(presets_, name, &Preset::name);
  return preset != presets_.end() ? &*preset : nullptr;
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
  const Preset* const preset = find_preset(name);
  if (preset == nullptr) return resolved(profile(name), vehicle);
  ResolvedVehicle result = resolved(profile(preset->profile), combined(preset->vehicle, vehicle));
  const ResolvedVehicle& usual = preset_vehicles_.at(preset->name);
  result.is_pinned = result.key == usual.key && result.size == usual.size;
  return result;
}

TimePlan Dataset::plan_time(std::string_view name, const ResolvedVehicle& vehicle, const TimeWish& wish, Instant now) {
  const Preset* const preset = find_preset(name);
  return waymark::plan_time(wish, preset != nullptr ? preset->timing : Timing(), vehicle, graphs_, now);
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
          vehicle.size,       plan.time,        plan.graphs};
}

void Dataset::prepare(std::string_view name, const Vehicle& vehicle) {
  const ResolvedVehicle resolved = resolve(name, vehicle);
  const ProfileData& data = *resolved.profile;
  if (resolved.key.is_own()) {
    data.osm_ids();
    data.osm_index();
    data.segment_order();
    graphs_.prepare(data);
  }
  graphs_.get(resolved);
  if (!resolved.key.is_own() && !resolved.is_pinned) return;
  const std::lock_guard lock(prepared_mutex_);
  prepared_.emplace(resolved.is_pinned ? name : data.info().name);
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
