#include <fmt/format.h>

#include "cli/query.h"
#include "cli/route_formats.h"
#include "cli/text.h"
#include "engine/base/output_file.h"
#include "engine/base/stopwatch.h"
#include "http/protocol/isochrone_json.h"

namespace waymark::cli {

void run_route(const RouteArguments& arguments) {
  if (!arguments.pairs_file.empty()) return run_pairs(arguments);
  if (arguments.coordinates.empty()) throw UsageError("give two or more coordinates as LON,LAT, or --pairs");
  const std::string format = format_of(arguments.format, arguments.output, {"text", "json", "geojson", "gpx"});
  auto call = http::usual_call<RouteRequest>();
  if (format != "json") call.request.overview = Overview::kFull;
  call = http::parse_call(raw_request("route", arguments, parse_coordinates(arguments.coordinates)), call);
  check_overview(format, call.request.overview);
  const Router router = open_router(arguments);
  const Stopwatch stopwatch;
  const std::optional<Route> route = router.route(call.request);
  const double seconds = stopwatch.seconds();
  if (!route) throw std::runtime_error("No route found between points");

  OutputFile output(arguments.output);
  if (format == "text") {
    output.write(route_text(*route));
    if (call.reply.stats)
      output.write(fmt::format("  {} settled {} vertices; {} in all\n", to_string(route->stats.algorithm),
                               count_text(route->stats.settled), elapsed_text(seconds)));
    for (const Route& alternative : route->alternatives) output.write("or " + route_text(alternative));
  }
  if (format == "json") output.write(http::route_json(*route, call.reply, {seconds, router}) + '\n');
  if (format == "geojson") output.write(route_geojson(*route));
  if (format == "gpx") output.write(route_gpx(*route));
  output.commit();
}

void run_isochrone(const RouteArguments& arguments) {
  auto call =
      http::parse_call<IsochroneRequest>(raw_request("isochrone", arguments, parse_coordinates(arguments.coordinates)));
  if (std::optional<double>& radius_m = call.request.point.radius_m; !radius_m)
    radius_m = radius_of(arguments, preset_of(settings_of(arguments), arguments.profile));
  const Router router = open_router(arguments);
  const Stopwatch stopwatch;
  const Isochrone isochrone = router.isochrone(call.request);
  OutputFile output(arguments.output);
  output.write(http::isochrone_json(isochrone, call, {stopwatch.seconds(), router}) + '\n');
  output.commit();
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
