#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/query.h"
#include "cli/route_formats.h"
#include "cli/stop_check.h"
#include "cli/table_csv.h"
#include "cli/text.h"
#include "engine/base/stopwatch.h"
#include "http/protocol/route_json.h"

namespace waymark::cli {
namespace {

// A row for each visit, with the leg that leads there.
std::string trip_csv(const Route& route, std::span<const std::string> names, CsvStyle style) {
  const std::optional<Time>& departure = route.legs.front().departure;
  const char separator = style.separator;
  std::string text = departure ? "name,lon,lat,duration_s,distance_m,time\n" : "name,lon,lat,duration_s,distance_m\n";
  std::ranges::replace(text, ',', separator);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Coordinate place = route.waypoints[i].location;
    const Leg leg = i > 0 ? route.legs[i - 1] : Leg{.arrival = departure};
    text += fmt::format("{1}{0}{2:.6f}{0}{3:.6f}", separator, csv_text(names[i], separator), place.lon, place.lat);
    append_number(text, leg.duration_s, separator);
    append_number(text, leg.distance_m, separator);
    text += leg.arrival ? fmt::format("{}{}\n", separator, to_string(*leg.arrival)) : "\n";
  }
  return std::string(style.marks_utf8 && !is_ascii(text) ? kUtf8Mark : "") + text;
}

StopList numbered_stops(std::span<const Point> points) {
  StopList list;
  for (const Point& point : points) list.stops.push_back({std::to_string(list.stops.size() + 1), point.location});
  return list;
}

}  // namespace

void run_trip(const RouteArguments& arguments) {
  const std::string format =
      format_of(arguments.format, arguments.output, {"text", "csv", "tsv", "json", "geojson", "gpx"});
  const std::string& file = arguments.coordinates.front();
  const bool is_listed = arguments.coordinates.size() == 1 && file.find(';') == std::string::npos;
  check_output(arguments.output, {file});
  StopList list =
      is_listed ? read_stop_list(file, arguments.encoding) : numbered_stops(parse_coordinates(arguments.coordinates));

  const Preset preset = preset_of(settings_of(arguments), arguments.profile);
  auto call = http::usual_call<TripRequest>();
  if (format != "json") call.request.overview = Overview::kFull;
  call.request.snapping = stop_snapping(preset);
  call = http::parse_call(raw_request("trip", arguments, std::vector<Point>(list.stops.size())), call);
  TripRequest& request = call.request;
  check_overview(format, request.overview);

  const Router router = open_router(arguments);
  const double radius_m = radius_of(arguments, preset);
  if (is_listed)
    check_stops({router, {request.profile, {}, request.vehicle, 1, request.snapping, request.timing}, radius_m}, file,
                2, list);
  for (std::size_t i = 0; i < list.stops.size(); ++i) {
    Point& point = request.points[i];
    point.location = list.stops[i].place;
    if (point.street.empty()) point.street = list.stops[i].street;
    if (!point.radius_m) point.radius_m = is_listed ? INFINITY : radius_m;
  }
  const Stopwatch stopwatch;
  const std::optional<Trip> trip = router.trip(request);
  if (!trip)
    throw std::runtime_error("No trip joins all the stops for this vehicle; `waymark table` shows which are cut off");

  std::vector<std::string> names(trip->route.waypoints.size());
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = list.stops[trip->order[i % trip->order.size()]].name;
  OutputFile output(arguments.output);
  if (format == "text") output.write(route_text(trip->route, names));
  if (format.ends_with("sv"))
    output.write(trip_csv(trip->route, names, csv_style(arguments.output, list.is_plain_utf8)));
  if (format == "json") output.write(http::trip_json(*trip, call.reply, {stopwatch.seconds(), router}) + '\n');
  if (format == "geojson") output.write(route_geojson(trip->route, names));
  if (format == "gpx") output.write(route_gpx(trip->route, names));
  output.commit();
}

}  // namespace waymark::cli
