#include "engine/runtime/vehicle_key.h"

#include <fmt/core.h>

#include <array>

#include "engine/roads/area.h"
#include "waymark/error.h"

namespace waymark {
namespace {

constexpr double kLargestMeasure = 1000;

struct Measure {
  std::string_view name;
  std::string_view unit;
  std::optional<double> Vehicle::*field;
};

// In the order of Size::Dimension.
constexpr auto kMeasures = std::to_array<Measure>({{"height", "metres", &Vehicle::height_m},
                                                   {"width", "metres", &Vehicle::width_m},
                                                   {"length", "metres", &Vehicle::length_m},
                                                   {"weight", "tonnes", &Vehicle::weight_t},
                                                   {"axle_load", "tonnes", &Vehicle::axle_load_t}});

VehicleKind changed(VehicleKind kind, const Vehicle& vehicle) {
  auto& size = kind.size.of;
  for (std::size_t i = 0; i < kMeasures.size(); ++i) {
    const std::optional<double> value = vehicle.*kMeasures[i].field;
    if (!value) continue;
    if (std::isnan(*value) || *value <= 0 || *value >= kLargestMeasure) {
      throw Error(ErrorCode::kInvalidOptions,
                  fmt::format("{} is in {}, above 0 and below {}; {} is not.", kMeasures[i].name, kMeasures[i].unit,
                              kLargestMeasure, *value));
    }
    size[i] = Size::units(*value);
  }
  if (vehicle.weight_t) size[Size::kAxleLoad] = std::min(size[Size::kAxleLoad], size[Size::kWeight]);
  if (vehicle.hazmat) size[Size::kHazmat] = *vehicle.hazmat ? 1 : 0;
  for (const Exclude exclude : vehicle.exclude) kind.excluded |= kFlagOfExclude.at(static_cast<std::size_t>(exclude));
  return kind;
}

VehicleKind own_kind(const ProfileData& profile) { return {{profile.settings().vehicle}}; }

}  // namespace

Vehicle combined(Vehicle base, const Vehicle& over) {
  for (const Measure& measure : kMeasures) {
    if (over.*measure.field) base.*measure.field = over.*measure.field;
  }
  if (over.approach) base.approach = over.approach;
  if (over.hazmat) base.hazmat = over.hazmat;
  base.exclude.insert(over.exclude.begin(), over.exclude.end());
  base.avoid.insert(base.avoid.end(), over.avoid.begin(), over.avoid.end());
  return base;
}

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
  const auto rings = [](const Polygon& polygon) { return std::tie(polygon.outline, polygon.holes); };
  return kind == other.kind && std::ranges::equal(avoid, other.avoid, {}, rings, rings);
}

Permits VehicleKey::permits(const ProfileData& profile) const {
  return permits_for(profile.network(), profile.signs(), kind.value_or(own_kind(profile)));
}

Stretches VehicleKey::avoided(const ProfileData& profile, Meter meter) const {
  Stretches stretches;
  std::size_t most_unmerged = 4 * profile.shapes().offsets.size();
  for (const Polygon& polygon : avoid) {
    const Area area(polygon);
    for (const SegmentId segment : profile.road_index().segments_near(area.south_west(), area.north_east())) {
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
