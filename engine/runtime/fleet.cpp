#include "engine/runtime/fleet.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/profile_names.h"

namespace waymark {
namespace {

// Links are not followed, so the traffic stays when one is pointed at a newer dataset.
std::filesystem::path traffic_store_beside(const std::filesystem::path& dataset) {
  std::filesystem::path path = std::filesystem::absolute(dataset).lexically_normal();
  if (!path.has_filename()) path = path.parent_path();
  return path.concat(".traffic");
}

}  // namespace

Fleet::Fleet(const std::filesystem::path& dataset, const RouterOptions& options)
    : store_(dataset),
      workers_(options.threads),
      views_(std::min(options.vehicle_cache_mb, SIZE_MAX / 1'000'000) * 1'000'000) {
  for (const ProfileInfo& profile : info().profiles) {
    all_profiles_.push_back(&profiles_.emplace_back(store_, profile, workers_));
    views_.add_profile(profiles_.back());
  }
  for (const Preset& preset : options.presets) add_preset(preset);
  traffic_ = std::make_unique<LiveTraffic>(
      all_profiles_, views_,
      options.traffic_store.empty() ? traffic_store_beside(dataset) : std::filesystem::absolute(options.traffic_store),
      options.save_traffic);
}

void Fleet::add_preset(const Preset& preset) {
  try {
    if (!is_profile_name(preset.name))
      throw Error(ErrorCode::kInvalidValue, "Its name must consist of letters, digits, _ and -.");
    if (find_preset(preset.name) != nullptr || std::ranges::count(info().profiles, preset.name, &ProfileInfo::name) > 0)
      throw Error(ErrorCode::kInvalidValue, "A profile or another preset has that name.");
    VehicleKey::of(profile(preset.profile), preset.vehicle);
  } catch (const Error& error) {
    throw Error(error.code(), fmt::format("The preset \"{}\" cannot be used. {}", preset.name, error.what()));
  }
  presets_.push_back(preset);
}

const Preset* Fleet::find_preset(std::string_view name) const {
  const auto preset = std::ranges::find(presets_, name, &Preset::name);
  return preset != presets_.end() ? &*preset : nullptr;
}

const ProfileData& Fleet::profile(std::string_view name) const {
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

ViewCache::Request Fleet::request_for(std::string_view name, const Vehicle& vehicle) const {
  const Preset* const preset = find_preset(name);
  const ProfileData& data = profile(preset != nullptr ? preset->profile : name);
  if (preset == nullptr) return {&data, VehicleKey::of(data, vehicle)};
  ViewCache::Request request = {&data, VehicleKey::of(data, combined(preset->vehicle, vehicle))};
  request.is_kept = request.key == VehicleKey::of(data, preset->vehicle);
  return request;
}

Context Fleet::context(std::string_view name, const Vehicle& vehicle) {
  auto [view, traffic_version] = views_.get(request_for(name, vehicle));
  const Preset* const preset = find_preset(name);
  const std::optional<Approach> usual = preset != nullptr ? preset->vehicle.approach : std::nullopt;
  return {std::move(view), traffic_version, vehicle.approach.value_or(usual.value_or(Approach::kUnrestricted))};
}

void Fleet::prepare(std::string_view name, const Vehicle& vehicle) {
  const ViewCache::Request request = request_for(name, vehicle);
  if (request.key.is_own()) {
    request.profile->osm_ids();
    request.profile->osm_index();
    views_.prepare(*request.profile);
  }
  views_.get(request);
}

TrafficReport Fleet::update_traffic(const TrafficUpdate& update) {
  std::vector<const ProfileData*> profiles;
  for (const std::string& name : update.profiles) {
    if (const Preset* preset = find_preset(name)) {
      throw Error(ErrorCode::kInvalidValue,
                  fmt::format("\"{}\" is a preset. Send traffic for its profile, {}, which binds it too.", name,
                              profile(preset->profile).info().name));
    }
    if (const ProfileData* named = &profile(name); std::ranges::count(profiles, named) == 0) profiles.push_back(named);
  }
  return traffic_->update(profiles.empty() ? all_profiles_ : profiles, update.speeds, update.mode);
}

}  // namespace waymark
