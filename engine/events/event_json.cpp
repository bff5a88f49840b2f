#include "engine/events/event_json.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <nlohmann/json.hpp>

#include "engine/base/geo.h"
#include "engine/clock/unix_time.h"
#include "engine/events/event_check.h"
#include "engine/weighting/measures.h"

namespace waymark {
namespace {

using Node = nlohmann::json;

Node positions_of(const std::vector<Coordinate>& places) {
  Node positions = Node::array();
  for (const Coordinate place : places) positions.push_back({place.lon, place.lat});
  return positions;
}

Node geometry_of(const MultiLine& lines) {
  const auto is_point = [](const auto& line) { return line.size() == 1; };
  if (lines.empty()) return nullptr;
  if (lines.size() == 1) {
    const Node positions = positions_of(lines.front());
    return {{"type", is_point(lines.front()) ? "Point" : "LineString"},
            {"coordinates", is_point(lines.front()) ? positions[0] : positions}};
  }
  const bool has_point = std::ranges::any_of(lines, is_point);
  Node parts = Node::array();
  for (const std::vector<Coordinate>& line : lines)
    parts.push_back(has_point ? geometry_of(MultiLine{line}) : positions_of(line));
  return {{"type", has_point ? "GeometryCollection" : "MultiLineString"},
          {has_point ? "geometries" : "coordinates", std::move(parts)}};
}

Node geometry_of(const std::vector<Polygon>& area) {
  const auto closed = [](std::vector<Coordinate> ring) {
    if (!ring.empty() && ring.front() != ring.back()) ring.push_back(ring.front());
    return positions_of(ring);
  };
  Node polygons = Node::array();
  for (const Polygon& polygon : area) {
    Node rings = Node::array({closed(polygon.outline)});
    for (const std::vector<Coordinate>& hole : polygon.holes) rings.push_back(closed(hole));
    polygons.push_back(std::move(rings));
  }
  return {{"type", area.size() == 1 ? "Polygon" : "MultiPolygon"},
          {"coordinates", area.size() == 1 ? polygons[0] : polygons}};
}

Node place_of(const Event& event) {
  Node place = Node::object();
  if (!event.ways.empty()) place["ways"] = event.ways;
  if (!event.nodes.empty()) place["nodes"] = event.nodes;
  if (!event.line.empty()) place["line"] = geometry_of(event.line);
  return place;
}

Node properties_of(const Event& event) {
  Node properties = place_of(event);
  properties["both_directions"] = event.both_directions;
  if (!event.profiles.empty()) properties["profiles"] = event.profiles;
  if (!event.binding.ways.empty()) properties["bound_ways"] = event.binding.ways;
  properties["id"] = event.id;
  properties["note"] = event.note;
  if (event.closed) properties["closed"] = true;
  if (event.speed_kmh) properties["speed"] = *event.speed_kmh;
  for (std::size_t i = 0; i < kMeasures.size(); ++i) {
    if (const auto limit = event.limits.*kLimitFields.at(i))
      properties["limits"][std::string(kMeasures.at(i).name)] = *limit;
  }
  if (event.starts) properties["starts"] = utc_text(*event.starts);
  if (event.ends) properties["ends"] = utc_text(*event.ends);
  if (!event.schedule.empty()) properties["schedule"] = event.schedule;
  if (!event.timezone.empty()) properties["timezone"] = event.timezone;
  if (!event.binding.seal.empty()) properties["seal"] = event.binding.seal;
  return properties;
}

std::string text_of(const Node& node) { return node.dump(-1, ' ', false, Node::error_handler_t::replace); }

}  // namespace

std::string_view to_string(EventState state) {
  return std::array{"planned", "active", "ended"}.at(static_cast<std::size_t>(state));
}

std::string to_feature(const EventStatus& status) {
  const Event& event = status.event;
  Node properties = properties_of(event);
  properties["state"] = to_string(status.state);
  properties["fits"] = status.misfit.empty();
  if (!status.misfit.empty()) properties["misfit"] = status.misfit;
  if (event.area.empty()) properties["geometry_checksum"] = geometry_checksum(status.roads);
  // Whoever reads this must know what to look for, not only what this map has of it.
  if (status.roads != event.binding.roads) properties["first_bound"] = geometry_of(event.binding.roads);
  return text_of({{"type", "Feature"},
                  {"id", event.id},
                  {"geometry", event.area.empty() ? geometry_of(status.roads) : geometry_of(event.area)},
                  {"properties", std::move(properties)}});
}

std::string to_geojson(std::span<const EventStatus> events) {
  std::string text = R"({"type":"FeatureCollection","features":[)";
  for (const EventStatus& status : events)
    text.append(&status == events.data() ? "\n" : ",\n").append(to_feature(status));
  return text + "\n]}";
}

std::string place_checksum(const Event& event) {
  Node place = place_of(event);
  if (!event.area.empty()) place["area"] = geometry_of(event.area);
  if (!event.line.empty()) place["for"] = {event.both_directions, event.profiles};
  const std::string text = text_of(place);
  return fmt::format("{:016x}", XXH3_64bits(text.data(), text.size()));
}

std::string geometry_checksum(const MultiLine& lines) {
  std::uint64_t checksum = 0;
  for (const std::vector<Coordinate>& line : lines) {
    for (const Coordinate place : line) {
      const Location location = is_on_earth(place) ? Location::at(place) : Location();
      checksum = XXH3_64bits_withSeed(&location, sizeof(location), checksum);
    }
  }
  return fmt::format("{:016x}", checksum);
}

}  // namespace waymark
