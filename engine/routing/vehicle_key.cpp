#include "engine/routing/vehicle_key.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/polygons.h"
#include "engine/snap/road_index.h"
#include "engine/weighting/area.h"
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

bool is_off_the_map(const Area& area, const RoadIndex& road_index) {
  const Coordinate low = road_index.corners[0].degrees();
  const Coordinate high = road_index.corners[1].degrees();
  return high.lon < area.south_west().lon || low.lon > area.north_east().lon || high.lat < area.south_west().lat ||
         low.lat > area.north_east().lat;
}

bool covers_roads_if_swapped(const Polygon& polygon, const ProfileData& profile, Meter& meter) {
  Polygon swapped;
  for (const Coordinate corner : polygon.outline) swapped.outline.push_back({corner.lat, corner.lon});
  if (!std::ranges::all_of(swapped.outline, is_on_earth)) return false;
  const Area area(swapped);
  Stretches covered;
  for (const SegmentId segment : profile.road_index().segments_near(area.south_west(), area.north_east())) {
    meter.check_in();
    area.add_stretches(profile.shapes(), segment, covered);
    if (!covered.empty()) return true;
  }
  return false;
}

// It would close nothing, and routes would lead through the area that was meant.
Error latitude_first(std::size_t number, Coordinate corner) {
  return {ErrorCode::kInvalidValue,
          fmt::format("Area {0} is on the map only if longitude and latitude are swapped; give its first "
                      "corner as {2},{1} and not {1},{2}, and the others likewise.",
                      number, corner.lon, corner.lat)};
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
  base.avoid.insert(base.avoid.end(), over.avoid.begin(), over.avoid.end());
  return base;
}

Size size_of(const ProfileData& profile, const Vehicle& vehicle) { return changed(own_kind(profile), vehicle).size; }

VehicleKey VehicleKey::of(const ProfileData& profile, const Vehicle& vehicle) {
  check_polygons(vehicle.avoid);
  VehicleKey key = {.avoid = vehicle.avoid};
  const VehicleKind own = own_kind(profile);
  if (const VehicleKind kind = changed(own, vehicle);
      kind != own && profile.simplest_like(kind) != profile.simplest_like(own))
    key.kind = profile.simplest_like(kind);
  return key;
}

bool VehicleKey::operator==(const VehicleKey& other) const {
  return live_class == other.live_class && conditions == other.conditions && is_like(other);
}

bool VehicleKey::is_like(const VehicleKey& other) const {
  const auto rings = [](const Polygon& polygon) { return std::tie(polygon.outline, polygon.holes); };
  return kind == other.kind && std::ranges::equal(avoid, other.avoid, {}, rings, rings);
}

AccessFlags VehicleKey::access(const ProfileData& profile) const {
  return access_for(profile.network(), profile.vehicle_limits(), kind.value_or(own_kind(profile)));
}

Stretches covered_by(const ProfileData& profile, std::span<const Polygon> areas, Meter meter) {
  Stretches stretches;
  std::size_t most_unmerged = 4 * profile.shapes().offsets.size();
  for (std::size_t i = 0; i < areas.size(); ++i) {
    const Area area(areas[i]);
    const std::vector<SegmentId> near = profile.road_index().segments_near(area.south_west(), area.north_east());
    if (near.empty() && is_off_the_map(area, profile.road_index()) && covers_roads_if_swapped(areas[i], profile, meter))
      throw latitude_first(i, areas[i].outline.front());
    for (const SegmentId segment : near) {
      meter.check_in();
      area.add_stretches(profile.shapes(), segment, stretches);
      // Many large polygons must not pile up their overlaps.
      if (stretches.size() <= most_unmerged) continue;
      merge_overlaps(stretches);
      most_unmerged = std::max(most_unmerged, 2 * stretches.size());
    }
  }
  merge_overlaps(stretches);
  stretches.shrink_to_fit();
  return stretches;
}

}  // namespace waymark
