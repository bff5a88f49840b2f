#include "preprocess/timing/zone_map.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <optional>

#include "engine/base/geojson.h"
#include "engine/base/polygons.h"
#include "engine/base/text_file.h"
#include "engine/weighting/area.h"
#include "waymark/error.h"

namespace waymark {
namespace {

constexpr std::size_t kLargestZoneFileMib = 512;
constexpr auto kNoZone = static_cast<ZoneId>(UINT16_MAX);

std::string zone_name_in(const nlohmann::json& feature) {
  const auto properties = feature.find("properties");
  for (const char* key : {"tzid", "TZID", "timezone"}) {
    if (properties != feature.end() && properties->contains(key) && (*properties)[key].is_string())
      return (*properties)[key].get<std::string>();
  }
  throw Error(ErrorCode::kBadInput, "each feature needs the property tzid, with a name such as Europe/Berlin");
}

// Of its outline.
struct Rectangle {
  explicit Rectangle(const Polygon& polygon)
      : lons(std::ranges::minmax(polygon.outline, {}, &Coordinate::lon)),
        lats(std::ranges::minmax(polygon.outline, {}, &Coordinate::lat)) {}

  bool holds(Coordinate place) const {
    return place.lon >= lons.min.lon && place.lon <= lons.max.lon && place.lat >= lats.min.lat &&
           place.lat <= lats.max.lat;
  }

  std::ranges::minmax_result<Coordinate> lons;
  std::ranges::minmax_result<Coordinate> lats;
};

}  // namespace

ZoneMap::ZoneMap(const std::string& zone_or_file) {
  // No zone's name has a dot.
  if (std::filesystem::path(zone_or_file).has_extension()) {
    file_ = zone_or_file;
    read_regions();
  } else if (!zone_or_file.empty()) {
    id_of(zone_or_file);
  }
}

void ZoneMap::read_regions() {
  const std::string text = read_text_file(file_, kLargestZoneFileMib);
  try {
    const nlohmann::json whole = nlohmann::json::parse(text);
    const auto add = [&](const nlohmann::json& feature) {
      std::vector<Polygon> polygons;
      add_polygons(feature, "a time zone", polygons);
      for (Polygon& polygon : polygons) {
        for_each_ring(polygon, [](const std::vector<Coordinate>& ring) {
          if (ring.size() < 3 || !std::ranges::all_of(ring, is_on_earth))
            throw Error(ErrorCode::kBadInput,
                        "a ring needs three corners or more, as longitude and latitude in degrees");
        });
        regions_.push_back({zone_name_in(feature), std::move(polygon)});
      }
    };
    if (whole.contains("features")) {
      for (const nlohmann::json& feature : whole["features"]) add(feature);
    } else {
      add(whole);
    }
  } catch (const std::exception& error) {
    throw Error(ErrorCode::kBadInput, fmt::format("{}: {}", file_, error.what()));
  }
}

ZoneId ZoneMap::id_of(const std::string& zone) {
  const auto position = static_cast<std::size_t>(std::ranges::find(names_, zone) - names_.begin());
  if (position == names_.size()) {
    std::ignore = TimeZone(zone);
    names_.push_back(zone);
  }
  return id_at<ZoneId>(position);
}

RoadZones ZoneMap::zones_of(const Shapes& shapes) {
  if (file_.empty()) return {};
  IdArray<SegmentId, ZoneId> zones(shapes.size(), kNoZone);
  for (const auto& [zone, polygon] : regions_) {
    const Rectangle bounds(polygon);
    std::optional<Area> area;
    for (const SegmentId segment : zones.ids()) {
      if (zones[segment] != kNoZone || !bounds.holds(shapes.points_of(segment).front().degrees())) continue;
      Stretches inside;
      (area ? *area : area.emplace(polygon)).add_stretches(shapes, segment, inside);
      if (!inside.empty()) zones[segment] = id_of(zone);
    }
  }
  const auto first = std::ranges::find_if(zones, [](ZoneId zone) { return zone != kNoZone; });
  if (first == zones.end())
    throw Error(ErrorCode::kBadInput,
                fmt::format("{}: no road lies in any of its polygons; longitude comes first", file_));
  segments_outside_ = std::max(segments_outside_, static_cast<std::size_t>(std::ranges::count(zones, kNoZone)));
  // Segments are numbered along a Hilbert curve, so the one before is near.
  ZoneId before = *first;
  for (ZoneId& zone : zones) before = zone = zone != kNoZone ? zone : before;
  if (std::ranges::max(zones) == ZoneId{}) return {};
  return {Stored<SegmentId, ZoneId>(std::move(zones))};
}

}  // namespace waymark
