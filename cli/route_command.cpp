#include <fmt/format.h>
#include <set>

#include "cli/commands.h"
#include "cli/query.h"
#include "cli/text.h"
#include "engine/base/stopwatch.h"
#include "engine/base/utf8.h"
#include "http/protocol/route_json.h"
#include "waymark/router.h"

namespace waymark::cli {
namespace {

http::Call<RouteRequest> route_call(const RouteArguments& arguments) {
  auto call = http::usual_call<RouteRequest>();
  if (arguments.format != "json") call.request.overview = Overview::kFull;
  call = http::parse_call(raw_request("route", arguments, parse_coordinates(arguments.coordinates)), call);
  const bool has_line = call.request.overview == Overview::kFull || call.request.overview == Overview::kSimplified;
  if (!has_line && (arguments.format == "geojson" || arguments.format == "gpx")) {
    throw UsageError(fmt::format("--format {} needs a geometry, which this --overview leaves out", arguments.format));
  }
  return call;
}

std::string totals_text(const Route& route) {
  return fmt::format(
      "{}, {}{}", distance_text(route.distance_m), travel_time_text(route.duration_s),
      route.epsilon > 1 ? fmt::format(" (inexact: at most {} times the least weight)", route.epsilon) : "");
}

void print_steps(const Leg& leg) {
  for (const Step& step : leg.steps) {
    std::string text(to_string(step.maneuver.type));
    if (step.maneuver.exit) {
      text += fmt::format(", exit {}", *step.maneuver.exit);
    } else if (step.maneuver.modifier) {
      text += fmt::format(" {}", to_string(*step.maneuver.modifier));
    }
    const std::string& road = step.name.empty() ? step.ref : step.name;
    fmt::print("  {:>8}  {}{}{}\n", distance_text(step.distance_m), text, road.empty() ? "" : ": ", printable(road));
  }
}

// When the vehicle leaves its first stop, or gets to a later one.
std::optional<Time> time_at(const Route& route, std::size_t stop) {
  if (stop == 0) return route.legs.front().departure;
  if (stop + 1 == route.waypoints.size()) return route.legs.back().arrival;
  return route.legs.size() + 1 == route.waypoints.size() ? route.legs[stop - 1].arrival : std::nullopt;
}

// A street of several ways has its rule once.
void print_restrictions(std::span<const TimedRestriction> passed) {
  std::set<std::string> lines;
  for (const TimedRestriction& each : passed) {
    const std::string line =
        fmt::format("{}: {} = {} @ {}{}{}", each.name.empty() ? fmt::format("way {}", each.way) : each.name, each.key,
                    each.value, each.hours, each.condition.empty() ? "" : " AND ", each.condition);
    if (lines.insert(line).second) fmt::print("  passes {}\n", printable(line));
  }
}

void print_text(const Route& route, bool with_stats, double seconds) {
  constexpr double kNotableSnapM = 25;
  fmt::print("{}\n", totals_text(route));
  for (std::size_t i = 0; i < route.waypoints.size(); ++i) {
    const Waypoint& stop = route.waypoints[i];
    const char* const arrival = i + 1 == route.waypoints.size() ? "to" : "via";
    fmt::print("  {:<4} {}", i == 0 ? "from" : arrival, place_text(stop));
    if (stop.distance_m > kNotableSnapM) fmt::print(", {} from the point given", distance_text(stop.distance_m));
    if (i > 0 && route.legs.size() > 1 && route.legs.size() + 1 == route.waypoints.size())
      fmt::print(": {}, {}", distance_text(route.legs[i - 1].distance_m),
                 travel_time_text(route.legs[i - 1].duration_s));
    if (const std::optional<Time> time = time_at(route, i)) fmt::print(", at {}", to_string(*time));
    fmt::print("\n");
  }
  print_restrictions(route.timed_restrictions);
  for (const Leg& leg : route.legs) print_steps(leg);
  if (route.breakdown) {
    fmt::print("  {:<14}{:>9}\n", "with a toll", distance_text(route.breakdown->toll_m));
    for (const auto& [name, metres] : route.breakdown->by_road_class_m)
      fmt::print("  {:<14}{:>9}\n", name, distance_text(metres));
  }
  if (with_stats)
    fmt::print("  {} settled {} vertices; {} in all\n", to_string(route.stats.algorithm),
               count_text(route.stats.settled), elapsed_text(seconds));
}

void print_geojson(const Route& route) {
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
  for (const Waypoint& stop : route.waypoints) {
    json.raw(R"(,{"type":"Feature","properties":{"name":)").string(stop.name);
    json.raw(R"(},"geometry":{"type":"Point","coordinates":)").coordinate(stop.location).raw("}}");
  }
  fmt::print("{}\n", json.raw("]}").take());
}

void print_gpx(const Route& route) {
  const auto attributes = [](Coordinate place) {
    return fmt::format(R"(lat="{:.7f}" lon="{:.7f}")", place.lat, place.lon < 180 ? place.lon : -180);
  };
  fmt::print("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  fmt::print("<gpx version=\"1.1\" creator=\"waymark {}\" xmlns=\"http://www.topografix.com/GPX/1/1\">\n", version());
  for (const Waypoint& stop : route.waypoints)
    fmt::print("  <wpt {}><name>{}</name></wpt>\n", attributes(stop.location), markup_text(stop.name));
  fmt::print("  <trk>\n    <name>{}</name>\n    <trkseg>\n", totals_text(route));
  for (const Coordinate place : route.geometry) fmt::print("      <trkpt {}/>\n", attributes(place));
  fmt::print("    </trkseg>\n  </trk>\n</gpx>\n");
}

}  // namespace

void run_route(const RouteArguments& arguments) {
  const http::Call<RouteRequest> call = route_call(arguments);
  const Router router = open_router(arguments);
  const Stopwatch stopwatch;
  const std::optional<Route> route = router.route(call.request);
  const double seconds = stopwatch.seconds();
  if (!route) throw std::runtime_error("No route found between points");
  if (arguments.format == "text") {
    print_text(*route, call.reply.stats, seconds);
    for (const Route& alternative : route->alternatives) {
      fmt::print("or ");
      print_text(alternative, false, 0);
    }
  }
  if (arguments.format == "json") fmt::print("{}\n", http::route_json(*route, call.reply, {seconds, router}));
  if (arguments.format == "geojson") print_geojson(*route);
  if (arguments.format == "gpx") print_gpx(*route);
}

void run_nearest(const RouteArguments& arguments) {
  const http::Call<NearestRequest> call =
      http::parse_call<NearestRequest>(raw_request("nearest", arguments, parse_coordinates(arguments.coordinates)));
  const Router router = open_router(arguments);
  const std::vector<NearestRoad> roads = router.nearest(call.request);
  if (roads.empty()) throw std::runtime_error("No road fits that point");
  if (arguments.format == "json") return fmt::print("{}\n", http::nearest_json(roads, call.reply, {0, router}));
  for (const auto& [waypoint, nodes] : roads)
    fmt::print("{}, {} away, between the nodes {} and {}\n", place_text(waypoint), distance_text(waypoint.distance_m),
               nodes[0], nodes[1]);
}

}  // namespace waymark::cli
