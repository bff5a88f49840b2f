#include "engine/routing/vehicle_key.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/polygons.h"
#include "engine/base/request_limits.h"
#include "engine/routing/areas_on_roads.h"
#include "engine/store/store.h"
#include "engine/weighting/measures.h"
#include "waymark/error.h"

namespace waymark {
namespace {

VehicleKind changed(VehicleKind kind, const Vehicle& vehicle) {
  auto& size = kind.size.of;
  for (std::size_t i = 0; i < kMeasures.size(); ++i) {
    const auto& [name, unit, field, largest] = kMeasures[i];
    const std::optional<double> value = vehicle.*field;
    if (!value) continue;
    if (std::isnan(*value) || *value <= 0 || *value > largest) {
      throw Error(ErrorCode::kInvalidOptions,
                  fmt::format("{} is in {}, above 0 and at most {}; {} is not.", name, unit, largest, *value));
    }
    size[i] = Size::units(*value);
  }
  if (vehicle.weight_t) size[Size::kAxleLoad] = std::min(size[Size::kAxleLoad], size[Size::kWeight]);
  if (vehicle.tunnel_code && vehicle.hazmat == false)
    throw Error(ErrorCode::kInvalidOptions, "tunnel_code is for hazardous goods, but hazmat is false.");
  if (vehicle.hazmat || vehicle.tunnel_code)
    size[Size::kHazmat] = vehicle.hazmat == false ? 0 : Size::hazard(vehicle.tunnel_code.value_or(TunnelCode::kB));
  for (const Exclude exclude : vehicle.exclude) kind.excluded |= kFlagOfExclude.at(static_cast<std::size_t>(exclude));
  return kind;
}

VehicleKind own_kind(const ProfileData& profile) { return {{profile.settings().vehicle}}; }

Pace pace_of(const Vehicle& vehicle) {
  const auto check = [](std::string_view name, std::optional<double> value, double least, double largest) {
    if (!value || (*value >= least && *value <= largest)) return;
    throw Error(ErrorCode::kInvalidOptions,
                fmt::format("{} must be from {} to {}, not {}.", name, least, largest, *value));
  };
  check("top_speed", vehicle.top_speed_kmh, kLeastTopSpeedKmh, kLargestTopSpeedKmh);
  check("duration_factor", vehicle.duration_factor, kLeastDurationFactor, kLargestDurationFactor);
  return {vehicle.top_speed_kmh.value_or(INFINITY), vehicle.duration_factor.value_or(1)};
}

Wishes wishes_of(const ProfileData& profile, const Vehicle& vehicle) {
  Wishes wishes = {vehicle.factors, vehicle.area_factors, vehicle.destination_only};
  if (wishes.empty()) return wishes;
  static_cast<void>(RoadFactors(wishes.factors));
  std::erase_if(wishes.factors, [](const auto& entry) { return entry.second == 1; });
  if (wishes.factors.contains("truck_route") && profile.store().manifest().info.format_version == 1)
    throw Error(ErrorCode::kInvalidValue, "A dataset of format 1 knows no truck routes: build it again.");
  check_polygons(wishes.destination_only, "in destination_only");
  std::vector<Polygon> weighed;
  for (const auto& [area, factor] : wishes.area_factors) {
    check_factor(factor, "In area_factors, a factor");
    if (area.empty()) throw Error(ErrorCode::kInvalidValue, "In area_factors, each factor needs an area.");
    weighed.insert(weighed.end(), area.begin(), area.end());
  }
  check_polygons(weighed, "in area_factors");
  return wishes;
}

bool are_same(std::span<const Polygon> some, std::span<const Polygon> others) {
  const auto rings = [](const Polygon& polygon) { return std::tie(polygon.outline, polygon.holes); };
  return std::ranges::equal(some, others, {}, rings, rings);
}

template <class T>
void add_all(std::vector<T>& items, const std::vector<T>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

}  // namespace

Vehicle combined(Vehicle base, const Vehicle& over) {
  for (const Measure& measure : kMeasures) {
    if (over.*measure.field) base.*measure.field = over.*measure.field;
  }
  if (over.approach) base.approach = over.approach;
  if (over.speeds) base.speeds = over.speeds;
  if (over.hazmat || over.tunnel_code) {
    base.hazmat = over.hazmat;
    base.tunnel_code = over.tunnel_code;
  }
  base.exclude.insert(over.exclude.begin(), over.exclude.end());
  add_all(base.avoid, over.avoid);
  add_all(base.area_factors, over.area_factors);
  add_all(base.destination_only, over.destination_only);
  for (const auto& [name, factor] : over.factors) base.factors[name] = factor;
  if (over.top_speed_kmh) base.top_speed_kmh = over.top_speed_kmh;
  if (over.duration_factor) base.duration_factor = over.duration_factor;
  return base;
}

Size size_of(const ProfileData& profile, const Vehicle& vehicle) { return changed(own_kind(profile), vehicle).size; }

VehicleKey VehicleKey::of(const ProfileData& profile, const Vehicle& vehicle) {
  check_polygons(vehicle.avoid);
  VehicleKey key = {.avoid = vehicle.avoid, .pace = pace_of(vehicle), .wishes = wishes_of(profile, vehicle)};
  const VehicleKind own = own_kind(profile);
  if (const VehicleKind kind = changed(own, vehicle);
      kind != own && profile.simplest_like(kind) != profile.simplest_like(own))
    key.kind = profile.simplest_like(kind);
  return key;
}

bool VehicleKey::operator==(const VehicleKey& other) const {
  return live_class == other.live_class && conditions == other.conditions && is_like(other);
}

bool Wishes::operator==(const Wishes& other) const {
  const auto is_same = [](const AreaFactor& a, const AreaFactor& b) {
    return a.factor == b.factor && are_same(a.area, b.area);
  };
  return factors == other.factors && std::ranges::equal(area_factors, other.area_factors, is_same) &&
         are_same(destination_only, other.destination_only);
}

bool VehicleKey::is_like(const VehicleKey& other) const {
  return kind == other.kind && pace == other.pace && zones == other.zones && wishes == other.wishes &&
         are_same(avoid, other.avoid);
}

VehicleKey VehicleKey::without_preferences() const {
  VehicleKey key = {kind, avoid, live_class, conditions, pace};
  std::ranges::copy_if(zones, std::back_inserter(key.zones),
                       [](const SharedLayer& zone) { return !zone->closed.empty(); });
  return key;
}

AccessFlags VehicleKey::access(const ProfileData& profile) const {
  return access_for(profile.network(), profile.vehicle_limits(), kind.value_or(own_kind(profile)));
}

Preferences VehicleKey::preferences(const ProfileData& profile, Meter meter) const {
  std::vector<Preferences::Layer> layers;
  layers.reserve(zones.size() + 1);
  for (const SharedLayer& zone : zones) layers.push_back({zone});
  if (!wishes.destination_only.empty() || !wishes.area_factors.empty())
    layers.push_back({lay_areas(profile, wishes.destination_only, wishes.area_factors, meter)});
  return {RoadFactors(wishes.factors), std::move(layers)};
}

Tailoring VehicleKey::tailoring(const ProfileData& profile, Meter meter) const {
  return {std::make_shared<Stretches>(covered_by(profile, avoid, meter)), preferences(profile, meter), pace};
}

}  // namespace waymark
