#include "cli/route_formats.h"

#include <fmt/format.h>

#include <set>

#include "cli/commands.h"
#include "cli/text.h"
#include "engine/base/utf8.h"
#include "http/protocol/route_json.h"

namespace waymark::cli {
namespace {

std::string totals_text(const Route& route) {
  return fmt::format(
      "{}, {}{}", distance_text(route.distance_m), travel_time_text(route.duration_s),
      route.epsilon > 1 ? fmt::format(" (inexact: at most {} times the least weight)", route.epsilon) : "");
}

std::string step_text(const Step& step) {
  std::string text(to_string(step.maneuver.type));
  if (step.maneuver.exit) {
    text += fmt::format(", exit {}", *step.maneuver.exit);
  } else if (step.maneuver.modifier) {
    text += fmt::format(" {}", to_string(*step.maneuver.modifier));
  }
  const std::string& road = step.name.empty() ? step.ref : step.name;
  return fmt::format("  {:>8}  {}{}{}\n", distance_text(step.distance_m), text, road.empty() ? "" : ": ",
                     printable(road));
}

// When the vehicle leaves its first stop, or gets to a later one.
std::optional<Time> time_at(const Route& route, std::size_t stop) {
  if (stop == 0) return route.legs.front().departure;
  if (stop + 1 == route.waypoints.size()) return route.legs.back().arrival;
  return route.legs.size() + 1 == route.waypoints.size() ? route.legs[stop - 1].arrival : std::nullopt;
}

std::string leg_text(const Leg& leg) {
  std::string text = fmt::format(": {}, {}", distance_text(leg.distance_m), travel_time_text(leg.duration_s));
  if (!leg.breakdown) return text;
  if (leg.breakdown->toll_m > 0) text += fmt::format(", {} with a toll", distance_text(leg.breakdown->toll_m));
  for (const auto& [zone, metres] : leg.breakdown->by_zone_m)
    text += fmt::format(", {} in {}", distance_text(metres), printable(zone));
  return text;
}

std::string stop_text(const Route& route, std::size_t i, std::span<const std::string> names) {
  constexpr double kNotableSnapM = 25;
  const Waypoint& stop = route.waypoints[i];
  const char* const arrival = i + 1 == route.waypoints.size() ? "to" : "via";
  std::string text = fmt::format("  {:<4} {}{}", i == 0 ? "from" : arrival,
                                 names.empty() ? "" : printable(names[i]) + ", ", place_text(stop));
  if (stop.distance_m > kNotableSnapM) text += fmt::format(", {} from the point given", distance_text(stop.distance_m));
  if (i > 0 && route.legs.size() > 1 && route.legs.size() + 1 == route.waypoints.size())
    text += leg_text(route.legs[i - 1]);
  if (const std::optional<Time> time = time_at(route, i)) text += fmt::format(", at {}", to_string(*time));
  return text + '\n';
}

// A street of several ways has its rule once.
std::string restrictions_text(std::span<const TimedRestriction> passed) {
  std::string text;
  std::set<std::string> lines;
  for (const TimedRestriction& each : passed) {
    const std::string line =
        fmt::format("{}: {} = {} @ {}{}{}", each.name.empty() ? fmt::format("way {}", each.way) : each.name, each.key,
                    each.value, each.hours, each.condition.empty() ? "" : " AND ", each.condition);
    if (lines.insert(line).second) text += fmt::format("  passes {}\n", printable(line));
  }
  return text;
}

std::string breakdown_text(const Breakdown& breakdown) {
  const auto line = [](std::string_view what, double metres) {
    return fmt::format("  {:<14}{:>9}\n", what, distance_text(metres));
  };
  std::string text = line("with a toll", breakdown.toll_m);
  for (const auto& [zone, metres] : breakdown.by_zone_m) text += line("in " + printable(zone), metres);
  for (const auto& [road_class, metres] : breakdown.by_road_class_m) text += line(road_class, metres);
  return text;
}

const std::string& stop_name(const Route& route, std::size_t stop, std::span<const std::string> names) {
  return names.empty() ? route.waypoints[stop].name : names[stop];
}

}  // namespace

std::string route_text(const Route& route, std::span<const std::string> names) {
  std::string text = totals_text(route) + '\n';
  for (std::size_t i = 0; i < route.waypoints.size(); ++i) text += stop_text(route, i, names);
  text += restrictions_text(route.timed_restrictions);
  for (const Leg& leg : route.legs) {
    for (const Step& step : leg.steps) text += step_text(step);
  }
  return route.breakdown ? text + breakdown_text(*route.breakdown) : text;
}

std::string route_geojson(const Route& route, std::span<const std::string> names) {
  http::JsonWriter json;
  json.raw(R"({"type":"FeatureCollection","features":[{"type":"Feature","properties":{"duration":)")
      .tenths(route.duration_s);
  json.raw(R"(,"distance":)").tenths(route.distance_m).raw(R"(,"weight":)").tenths(route.weight);
  http::write_bound(json, route);
  http::write_timing(json, route);
  if (route.breakdown) http::write_breakdown(json, *route.breakdown);
  json.raw(R"(},"geometry":)");
  http::write_geometry(json, route.geometry, http::GeometryFormat::kGeoJson);
  json.raw("}");
  for (std::size_t i = 0; i < route.waypoints.size(); ++i) {
    json.raw(R"(,{"type":"Feature","properties":{"name":)").string(stop_name(route, i, names));
    json.raw(R"(},"geometry":{"type":"Point","coordinates":)").coordinate(route.waypoints[i].location).raw("}}");
  }
  return json.raw("]}\n").take();
}

std::string route_gpx(const Route& route, std::span<const std::string> names) {
  const auto attributes = [](Coordinate place) {
    return fmt::format(R"(lat="{:.7f}" lon="{:.7f}")", place.lat, place.lon < 180 ? place.lon : -180);
  };
  std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  text += fmt::format("<gpx version=\"1.1\" creator=\"waymark {}\" xmlns=\"http://www.topografix.com/GPX/1/1\">\n",
                      version());
  for (std::size_t i = 0; i < route.waypoints.size(); ++i)
    text += fmt::format("  <wpt {}><name>{}</name></wpt>\n", attributes(route.waypoints[i].location),
                        markup_text(stop_name(route, i, names)));
  text += fmt::format("  <trk>\n    <name>{}</name>\n    <trkseg>\n", totals_text(route));
  for (const Coordinate place : route.geometry) text += fmt::format("      <trkpt {}/>\n", attributes(place));
  return text + "    </trkseg>\n  </trk>\n</gpx>\n";
}

void check_overview(std::string_view format, Overview overview) {
  if ((format == "geojson" || format == "gpx") && overview != Overview::kFull && overview != Overview::kSimplified)
    throw UsageError(fmt::format("--format {} needs a geometry, which this --overview leaves out", format));
}

}  // namespace waymark::cli
