#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/text.h"
#include "engine/base/stopwatch.h"
#include "engine/base/utf8.h"
#include "http/route_json.h"
#include "waymark/router.h"

namespace waymark::cli {
namespace {

// Flags mean what a URL's options mean, so they go through the same parser.
http::RouteCall parse_call(const RouteArguments& arguments) {
  http::ServiceUrl url = {.service = "route", .profile = arguments.profile};
  for (std::string text : arguments.coordinates) {
    std::erase(text, ' ');
    for (const std::string_view part : http::split(text, ';')) {
      const std::optional<Coordinate> place = http::parse_coordinate(part);
      if (!place)
        throw UsageError(fmt::format("expected LON,LAT, such as 24.94,60.17, but found {}", http::quote(part)));
      url.points.emplace_back(*place);
    }
  }
  if (arguments.format != "json") url.options.push_back({"overview", "full"});
  for (const auto& [name, value] : arguments.options) url.options.push_back({name, value});
  http::RouteCall call = http::parse_route_call(std::move(url));
  if (call.request.overview == Overview::kNone && (arguments.format == "geojson" || arguments.format == "gpx")) {
    throw UsageError(fmt::format("--format {} needs a geometry, which --overview false leaves out", arguments.format));
  }
  return call;
}

void print_text(const Route& route, bool with_stats, double seconds) {
  constexpr double kNotableSnapM = 25;
  fmt::print("{}, {}\n", distance_text(route.distance_m), travel_time_text(route.duration_s));
  for (std::size_t i = 0; i < route.waypoints.size(); ++i) {
    const Waypoint& stop = route.waypoints[i];
    const char* const arrival = i + 1 == route.waypoints.size() ? "to" : "via";
    fmt::print("  {:<4} {} ({:.6f},{:.6f})", i == 0 ? "from" : arrival,
               stop.name.empty() ? "an unnamed road" : printable(stop.name), stop.location.lon, stop.location.lat);
    if (stop.distance_m > kNotableSnapM) fmt::print(", {} from the point given", distance_text(stop.distance_m));
    if (i > 0 && route.legs.size() > 1)
      fmt::print(": {}, {}", distance_text(route.legs[i - 1].distance_m),
                 travel_time_text(route.legs[i - 1].duration_s));
    fmt::print("\n");
  }
  if (with_stats)
    fmt::print("  {} settled {} vertices; {} in all\n", to_string(route.stats.algorithm),
               count_text(route.stats.settled), elapsed_text(seconds));
}

void print_geojson(const Route& route) {
  http::JsonWriter json;
  json.raw(R"({"type":"FeatureCollection","features":[{"type":"Feature","properties":{"duration":)")
      .tenths(route.duration_s);
  json.raw(R"(,"distance":)")
      .tenths(route.distance_m)
      .raw(R"(,"weight":)")
      .tenths(route.weight)
      .raw(R"(},"geometry":)");
  http::write_geometry(json, route.geometry, http::GeometryFormat::kGeoJson);
  json.raw("}");
  for (const Waypoint& stop : route.waypoints) {
    json.raw(R"(,{"type":"Feature","properties":{"name":)").string(stop.name);
    json.raw(R"(},"geometry":{"type":"Point","coordinates":)").coordinate(stop.location).raw("}}");
  }
  fmt::print("{}\n", json.raw("]}").take());
}

std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const char letter : printable(text)) {
    escaped +=
        letter == '&' || letter == '<' || letter == '>' ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
  }
  return escaped;
}

void print_gpx(const Route& route) {
  const auto attributes = [](Coordinate place) {
    return fmt::format(R"(lat="{:.7f}" lon="{:.7f}")", place.lat, place.lon < 180 ? place.lon : -180);
  };
  fmt::print("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  fmt::print("<gpx version=\"1.1\" creator=\"waymark {}\" xmlns=\"http://www.topografix.com/GPX/1/1\">\n", version());
  for (const Waypoint& stop : route.waypoints)
    fmt::print("  <wpt {}><name>{}</name></wpt>\n", attributes(stop.location), xml_text(stop.name));
  fmt::print("  <trk>\n    <name>{}, {}</name>\n    <trkseg>\n", distance_text(route.distance_m),
             travel_time_text(route.duration_s));
  for (const Coordinate place : route.geometry) fmt::print("      <trkpt {}/>\n", attributes(place));
  fmt::print("    </trkseg>\n  </trk>\n</gpx>\n");
}

}  // namespace

void run_route(const RouteArguments& arguments) {
  const http::RouteCall call = parse_call(arguments);
  const Router router(arguments.dataset);
  const Stopwatch stopwatch;
  const std::optional<Route> route = router.route(call.request);
  const double seconds = stopwatch.seconds();
  if (!route) throw std::runtime_error("No route found between points");
  if (arguments.format == "text") print_text(*route, call.reply.stats, seconds);
  if (arguments.format == "json") fmt::print("{}\n", http::route_json(*route, call, {seconds, router.info().version}));
  if (arguments.format == "geojson") print_geojson(*route);
  if (arguments.format == "gpx") print_gpx(*route);
}

}  // namespace waymark::cli
