#include "tests/support/sketch.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>
#include <sstream>

namespace waymark::test {
namespace {

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

std::string tags_xml(const std::string& tags) {
  std::string xml;
  for (const std::string& tag : split(tags, ',')) {
    xml += fmt::format("<tag k='{}' v='{}'/>", tag.substr(0, tag.find('=')), tag.substr(tag.find('=') + 1));
  }
  return xml;
}

BuildReport build_sketch(const Scratch& scratch, const Sketch& sketch) {
  BuildOptions options = {.landmarks = 4, .timezone = sketch.timezone};
  if (sketch.timezone.starts_with('{')) options.timezone = scratch.write("zones.geojson", sketch.timezone).string();
  if (!sketch.holidays.empty()) options.holidays = scratch.write("holidays.txt", sketch.holidays);
  if (!sketch.speeds.empty()) options.speeds = scratch.write("speeds.csv", sketch.speeds);
  if (sketch.profile.find('=') != std::string::npos) {
    options.profiles = {scratch.write("profile.toml", sketch.profile).string()};
  } else if (!sketch.profile.empty()) {
    options.profiles = {sketch.profile};
  }
  return build_in(scratch, {scratch.write("map.osm", sketch.xml())}, options);
}

}  // namespace

void OsmXml::node(std::int64_t id, Coordinate place, const std::string& tags) {
  body_ += fmt::format("<node id='{}' lon='{:.7f}' lat='{:.7f}'>{}</node>\n", id, place.lon, place.lat, tags_xml(tags));
}

void OsmXml::way(std::int64_t id, const std::vector<std::int64_t>& nodes, const std::string& tags) {
  body_ += fmt::format("<way id='{}'>", id);
  for (const std::int64_t node : nodes) body_ += fmt::format("<nd ref='{}'/>", node);
  body_ += tags_xml(tags) + "</way>\n";
}

void OsmXml::relation(std::int64_t id, const std::vector<Member>& members, const std::string& tags) {
  body_ += fmt::format("<relation id='{}'>", id);
  for (const Member& member : members)
    body_ += fmt::format("<member type='{}' ref='{}' role='{}'/>", member.type, member.id, member.role);
  body_ += tags_xml(tags) + "</relation>\n";
}

std::map<char, Coordinate> Sketch::places() const {
  std::map<char, Coordinate> result;
  double lat = origin.lat;
  for (const std::string& line : split(picture, '\n')) {
    for (std::size_t column = 0; column < line.size(); ++column) {
      const double lon =
          origin.lon + static_cast<double>(column) * 50 / kMetresPerDegree / std::cos(origin.lat * M_PI / 180);
      if (std::isalnum(line[column]) != 0) result[line[column]] = {std::remainder(lon, 360), lat};
    }
    lat -= 100 / kMetresPerDegree;
  }
  return result;
}

std::string Sketch::xml() const {
  OsmXml xml;
  for (const auto& [name, place] : places()) {
    if (std::isalpha(name) != 0) xml.node(name, place, nodes.contains(name) ? nodes.at(name) : "");
  }
  const auto way_id = [&](const std::string& name) { return 1 + std::distance(ways.begin(), ways.find(name)); };
  for (const auto& [name, tags] : ways) {
    const bool has_kind = tags.starts_with("highway=") || tags.starts_with("route=");
    const std::string rest = tags.find("name=") == std::string::npos ? fmt::format("name={},{}", name, tags) : tags;
    xml.way(way_id(name), {name.begin(), name.end()}, (has_kind ? "" : "highway=residential,") + rest);
  }
  std::int64_t id = 0;
  for (const auto& [from, via, to, tags] : restrictions) {
    std::vector<OsmXml::Member> members;
    for (const auto& [role, names] : {std::pair{"from", from}, {"via", via}, {"to", to}}) {
      for (const std::string& name : split(names, ' ')) {
        members.push_back(name.size() == 1 ? OsmXml::Member{"node", name[0], role}
                                           : OsmXml::Member{"way", way_id(name), role});
      }
    }
    xml.relation(++id, members, (tags.starts_with("type=") ? "" : "type=restriction,") + tags);
  }
  return xml.text();
}

BuildReport build_in(const Scratch& scratch, const std::vector<std::filesystem::path>& inputs, BuildOptions options) {
  options.inputs = inputs;
  options.output = scratch / "dataset";
  return build(options);
}

SketchMap::SketchMap(const Sketch& sketch)
    : places_(sketch.places()), report_(build_sketch(scratch_, sketch)), router_(dataset()) {}

std::vector<Point> SketchMap::points(const std::string& names) const {
  std::vector<Point> result;
  for (const char name : names) result.emplace_back(at(name));
  return result;
}

std::optional<Route> SketchMap::find(const std::string& stops, RouteRequest request) const {
  SCOPED_TRACE(stops);
  if (request.points.empty()) request.points = points(stops);
  std::optional<Route> route = router_.route(request);
  const Route found = route.value_or(Route{INFINITY, INFINITY, INFINITY});
  request.alternatives = 0;
  for (const Algorithm algorithm : kAlgorithms) {
    request.algorithm = algorithm;
    EXPECT_DOUBLE_EQ(router_.route(request).value_or(Route{.weight = INFINITY}).weight, found.weight)
        << to_string(algorithm);
  }
  if (request.points.size() == 2 && !request.timing.arrive_by) {
    if (request.timing.depart_at && !request.timing.clock) request.timing.clock = Clock::kRunning;
    const Table table = router_.table({.points = request.points,
                                       .vehicle = request.vehicle,
                                       .measures = Measures::kBoth,
                                       .snapping = request.snapping,
                                       .timing = request.timing});
    EXPECT_EQ(table.durations_s[1], found.duration_s);
    EXPECT_EQ(table.distances_m[1], found.distance_m);
  }
  return route;
}

Route SketchMap::route(const std::string& stops, RouteRequest request) const {
  return required(find(stops, std::move(request)));
}

std::string SketchMap::path(const std::string& stops, RouteRequest request) const {
  const std::optional<Route> route = find(stops, std::move(request));
  if (!route) return "none";
  std::string names;
  for (const Coordinate point : route->geometry) {
    for (const auto& [name, place] : places_) {
      if (std::isalpha(name) != 0 && std::hypot(place.lon - point.lon, place.lat - point.lat) < 1e-6) names += name;
    }
  }
  return names;
}

Sketch road_with_bypass(const std::string& way_tags, const std::string& node_tags, const std::string& profile) {
  return {.picture = "s-a-m-b-t" + std::string(40, '\n') + "  x---y",
          .ways = {{"sa", ""}, {"amb", way_tags}, {"bt", ""}, {"axyb", ""}},
          .nodes = {{'m', node_tags}},
          .profile = profile};
}

std::string directions_used(const SketchMap& map, const Vehicle& vehicle) {
  const bool forward = map.path("st", {.vehicle = vehicle}) == "sambt";
  const bool backward = map.path("ts", {.vehicle = vehicle}) == "tbmas";
  if (forward == backward) return forward ? "both" : "none";
  return forward ? "forward" : "backward";
}

}  // namespace waymark::test
