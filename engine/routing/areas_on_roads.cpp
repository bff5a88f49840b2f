#include "engine/routing/areas_on_roads.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/polygons.h"
#include "engine/snap/road_index.h"
#include "engine/timed/timed_map.h"
#include "engine/weighting/area.h"
#include "engine/weighting/preferences.h"
#include "waymark/error.h"

namespace waymark {
namespace {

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

// It would do nothing, and routes would lead through the area that was meant.
Error latitude_first(std::size_t number, Coordinate corner) {
  return {ErrorCode::kInvalidValue,
          fmt::format("Area {0} is on the map only if longitude and latitude are swapped; give its first "
                      "corner as {2},{1} and not {1},{2}, and the others likewise.",
                      number, corner.lon, corner.lat)};
}

// `first_number` is that of the first area, for messages.
Stretches cover(const ProfileData& profile, std::span<const Polygon> areas, std::size_t first_number, Meter meter) {
  Stretches stretches;
  std::size_t most_unmerged = 4 * profile.shapes().offsets.size();
  for (std::size_t i = 0; i < areas.size(); ++i) {
    const Area area(areas[i]);
    const std::vector<SegmentId> near = profile.road_index().segments_near(area.south_west(), area.north_east());
    if (near.empty() && is_off_the_map(area, profile.road_index()) && covers_roads_if_swapped(areas[i], profile, meter))
      throw latitude_first(first_number + i, areas[i].outline.front());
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

void check_zone(const Zone& zone) {
  if (zone.area.empty()) throw Error(ErrorCode::kInvalidValue, "It needs an area.");
  check_polygons(zone.area, "of it");
  check_factor(zone.factor, "Its factor");
  if (zone.rule == ZoneRule::kAvoid && zone.factor != 1)
    throw Error(ErrorCode::kInvalidValue, "Its roads are closed, so a factor would do nothing.");
  if (!zone.hours.empty() && zone.rule == ZoneRule::kNone && zone.factor == 1)
    throw Error(ErrorCode::kInvalidValue, "It has hours, but neither a rule nor a factor to hold in them.");
}

}  // namespace

Stretches covered_by(const ProfileData& profile, std::span<const Polygon> areas, Meter meter) {
  return cover(profile, areas, 0, meter);
}

SharedLayer lay_areas(const ProfileData& profile, std::span<const Polygon> destination_only,
                      std::span<const AreaFactor> area_factors, Meter meter) {
  auto layer = std::make_shared<AreaLayer>();
  for (std::size_t i = 0; i < destination_only.size(); ++i)
    layer->add_destination_only(profile.network(), cover(profile, destination_only.subspan(i, 1), i, meter));
  std::size_t number = 0;
  for (const auto& [area, factor] : area_factors) {
    layer->add_factor(profile.network(), cover(profile, area, number, meter), factor);
    number += area.size();
  }
  layer->finish();
  return layer;
}

NamedZone lay_zone(const ProfileData& profile, const Zone& zone) {
  check_zone(zone);
  auto layer = std::make_shared<AreaLayer>();
  if (!zone.hours.empty() && layer->hours.emplace(zone.hours).names_holidays() && profile.holidays()->empty())
    throw Error(ErrorCode::kInvalidValue, "Its hours name public holidays: build the dataset with --holidays.");
  NamedZone named = {zone.name, covered_by(profile, zone.area, {})};
  if (named.covered.empty() || (zone.rule == ZoneRule::kNone && zone.factor == 1)) return named;

  if (layer->hours) layer->time_zone = profile.timed_map().zones.of(segment_of(named.covered.front().arc));
  if (zone.rule == ZoneRule::kAvoid) layer->closed = named.covered;
  if (zone.factor != 1) layer->add_factor(profile.network(), named.covered, zone.factor);
  layer->finish();
  if (zone.rule == ZoneRule::kDestinationOnly) {
    for (const Polygon& polygon : zone.area) named.gives_pass.push_back(std::make_shared<Area>(polygon));
    if (zone.factor != 1) named.with_pass = std::make_shared<AreaLayer>(*layer);
    layer->add_destination_only(profile.network(), named.covered);
    if (layer->hours) layer->destination_only = named.covered;
    layer->finish();
  }
  named.layer = std::move(layer);
  return named;
}

}  // namespace waymark
