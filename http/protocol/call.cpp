#include "http/protocol/options.h"

#include <algorithm>
#include <cmath>

#include "http/protocol/option_values.h"
#include "http/protocol/vehicle_options.h"

namespace waymark::http {
namespace {

std::vector<std::size_t> indices(const Option& option) {
  std::vector<std::size_t> result;
  if (option.value == "all") return result;
  for (const std::string_view text : split(option.value, ';')) result.push_back(whole_number(option, text));
  return result;
}

std::vector<double> numbers(const Option& option, char separator) {
  std::vector<double> result;
  for (const std::string_view text : split(option.value, separator)) result.push_back(number(option, text));
  return result;
}

// Calls `apply(text, point)` for each slot of the option that is not empty.
template <class Apply>
void for_each_slot(const Option& option, std::span<Point> points, const Apply& apply) {
  const std::vector<std::string_view> slots = split(option.value, ';');
  if (slots.size() != points.size()) {
    throw Refusal("InvalidOptions", fmt::format("Number of elements in {} size {} does not match coordinate size {}",
                                                option.name, slots.size(), points.size()));
  }
  for (std::size_t i = 0; i < slots.size(); ++i) {
    if (!slots[i].empty()) apply(slots[i], points[i]);
  }
}

bool apply_to_points(const Option& option, std::span<Point> points) {
  if (option.name == "radiuses") {
    for_each_slot(option, points, [&](std::string_view text, Point& point) {
      point.radius_m = text == "unlimited" ? std::nullopt : std::optional(number(option, text));
    });
  } else if (option.name == "bearings") {
    for_each_slot(option, points, [&](std::string_view text, Point& point) {
      const std::vector<std::string_view> parts = split(text, ',');
      if (parts.size() != 2) throw option.malformed(fmt::format("takes degrees,range, not {}", quote(text)));
      point.bearing = {number(option, parts[0]), number(option, parts[1])};
    });
  } else if (option.name == "approaches") {
    for_each_slot(option, points,
                  [&](std::string_view text, Point& point) { point.approach = parse_approach(option, text); });
  } else {
    return option.name == "hints";
  }
  return true;
}

// Applies the options that all services share, and hands each other one to `apply_own`, which tells if it knows it.
// An option without a value counts as absent.
template <class AnyRequest, class ApplyOwn>
void apply_options(ServiceUrl& url, AnyRequest& request, ReplyOptions& reply, const ApplyOwn& apply_own) {
  request.profile = url.profile;
  request.vehicle.avoid = std::move(url.areas);
  for (const Option& option : url.options) {
    if (option.value.empty() || apply_own(option) || apply_to_points(option, url.points) ||
        apply_vehicle_option(option, request.vehicle))
      continue;
    if (option.name == "snapping") {
      [[maybe_unused]] const auto snapping =
          choose<Snapping>(option, {{"default", Snapping::kDefault}, {"any", Snapping::kAny}});
      if constexpr (requires { request.snapping; }) request.snapping = snapping;
    } else if (option.name == "generate_hints") {
      reply.hints = flag(option);
    } else if (option.name == "skip_waypoints") {
      reply.waypoints = !flag(option);
    } else if (option.name == "stats") {
      reply.stats = flag(option);
    } else {
      throw option.malformed(fmt::format("is unknown to the service {}", url.service));
    }
  }
}

void check_format(const ServiceUrl& url) {
  if (url.format.empty() || url.format == "json") return;
  throw Refusal(url.format == "flatbuffers" ? "NotImplemented" : "InvalidQuery",
                fmt::format("The service {} does not offer the format {}; leave it out for JSON.", url.service,
                            quote(url.format)));
}

// The library calls this an invalid value; for tables and nearest, OSRM has another code.
void check_ranges(std::span<const Point> points) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (std::abs(points[i].location.lon) <= 180 && std::abs(points[i].location.lat) <= 90) continue;
    throw Refusal("InvalidOptions",
                  fmt::format("Coordinates are invalid: number {} is no longitude,latitude in degrees.", i));
  }
}

std::set<Annotation> annotations(const Option& option) {
  using enum Annotation;
  if (option.value == "true") return {kDuration, kDistance, kWeight, kSpeed, kNodes, kDatasources};
  std::set<Annotation> chosen;
  if (option.value == "false") return chosen;
  for (const std::string_view word : split(option.value, ',')) {
    chosen.insert(choose<Annotation>(option, word,
                                     {{"duration", kDuration},
                                      {"distance", kDistance},
                                      {"weight", kWeight},
                                      {"speed", kSpeed},
                                      {"nodes", kNodes},
                                      {"datasources", kDatasources},
                                      {"ways", kWays}}));
  }
  return chosen;
}

// The options of the services that answer with routes.
template <class Request>
bool apply_detail_option(const Option& option, Call<Request>& call) {
  if (option.name == "overview") {
    using enum Overview;
    call.request.overview = choose<Overview>(
        option, {{"simplified", kSimplified}, {"full", kFull}, {"false", kNone}, {"by_legs", kByLegs}});
  } else if (option.name == "geometries") {
    using enum GeometryFormat;
    call.reply.geometries =
        choose<GeometryFormat>(option, {{"polyline", kPolyline}, {"polyline6", kPolyline6}, {"geojson", kGeoJson}});
  } else if (option.name == "annotations") {
    call.reply.annotations = annotations(option);
    call.request.annotations = !call.reply.annotations.empty();
  } else if (option.name == "steps") {
    call.request.steps = flag(option);
  } else if (option.name == "breakdown") {
    call.request.breakdown = flag(option);
  } else {
    return false;
  }
  return true;
}

bool apply_own_option(const Option& option, RouteRequest& request) {
  if (option.name == "continue_straight") {
    request.continue_straight =
        choose<std::optional<bool>>(option, {{"default", std::nullopt}, {"true", true}, {"false", false}});
  } else if (option.name == "algorithm") {
    request.algorithm = parse_algorithm(option.value);
  } else if (option.name == "epsilon") {
    request.epsilon = number(option, option.value);
  } else if (option.name == "alternatives") {
    request.alternatives =
        parse_number(option.value) ? whole_number(option, option.value) : static_cast<std::size_t>(flag(option));
  } else if (option.name == "waypoints") {
    request.waypoints = indices(option);
  } else {
    return false;
  }
  return true;
}

bool apply_own_option(const Option& option, MatchRequest& request) {
  if (option.name == "timestamps") {
    request.timestamps_s = numbers(option, ';');
  } else if (option.name == "gaps") {
    request.split_at_gaps = choose<bool>(option, {{"split", true}, {"ignore", false}});
  } else if (option.name == "tidy") {
    request.tidy = flag(option);
  } else if (option.name == "waypoints") {
    request.waypoints = indices(option);
  } else {
    return false;
  }
  return true;
}

bool apply_own_option(const Option& option, TripRequest& request) {
  if (option.name == "roundtrip") {
    request.roundtrip = flag(option);
  } else if (option.name == "source") {
    request.starts_at_first = choose<bool>(option, {{"any", false}, {"first", true}});
  } else if (option.name == "destination") {
    request.ends_at_last = choose<bool>(option, {{"any", false}, {"last", true}});
  } else {
    return false;
  }
  return true;
}

template <class Request>
Call<Request> parse_call_for_routes(ServiceUrl url) {
  check_format(url);
  Call<Request> call = {{.overview = Overview::kSimplified}};
  apply_options(url, call.request, call.reply, [&](const Option& option) {
    return apply_detail_option(option, call) || apply_own_option(option, call.request);
  });
  call.request.points = std::move(url.points);
  return call;
}

Point only_point(const ServiceUrl& url) {
  if (url.points.size() != 1) throw Refusal("InvalidOptions", "Only one input coordinate is supported");
  check_ranges(url.points);
  return url.points.front();
}

Measures measures(const Option& option) {
  if (option.value == "true" || option.value == "false") return flag(option) ? Measures::kBoth : Measures::kDurations;
  std::set<Measures> chosen;
  for (const std::string_view word : split(option.value, ',')) {
    chosen.insert(
        choose<Measures>(option, word, {{"duration", Measures::kDurations}, {"distance", Measures::kDistances}}));
  }
  return chosen.size() == 1 ? *chosen.begin() : Measures::kBoth;
}

bool apply_table_option(const Option& option, TableRequest& request) {
  if (option.name == "sources") {
    request.sources = indices(option);
  } else if (option.name == "destinations") {
    request.destinations = indices(option);
  } else if (option.name == "annotations") {
    request.measures = measures(option);
  } else if (option.name == "fallback_speed") {
    request.fallback_speed_mps = number(option, option.value);
  } else if (option.name == "fallback_coordinate") {
    request.fallback_coordinate = choose<FallbackCoordinate>(
        option, {{"input", FallbackCoordinate::kInput}, {"snapped", FallbackCoordinate::kSnapped}});
  } else if (option.name == "scale_factor") {
    request.scale_factor = number(option, option.value);
  } else {
    return false;
  }
  return true;
}

}  // namespace

RouteCall parse_route_call(ServiceUrl url) { return parse_call_for_routes<RouteRequest>(std::move(url)); }

MatchCall parse_match_call(ServiceUrl url) { return parse_call_for_routes<MatchRequest>(std::move(url)); }

TripCall parse_trip_call(ServiceUrl url) { return parse_call_for_routes<TripRequest>(std::move(url)); }

TableCall parse_table_call(ServiceUrl url) {
  TableCall call = {.as_npy = url.format == "npy"};
  if (!call.as_npy) check_format(url);
  apply_options(url, call.request, call.reply,
                [&](const Option& option) { return apply_table_option(option, call.request); });
  if (url.points.size() < 2) throw Refusal("InvalidOptions", "Number of coordinates needs to be at least two.");
  check_ranges(url.points);
  call.request.points = std::move(url.points);
  return call;
}

NearestCall parse_nearest_call(ServiceUrl url) {
  check_format(url);
  NearestCall call;
  apply_options(url, call.request, call.reply, [&](const Option& option) {
    if (option.name == "number") call.request.count = whole_number(option, option.value);
    return option.name == "number";
  });
  call.request.point = only_point(url);
  return call;
}

IsochroneCall parse_isochrone_call(ServiceUrl url) {
  check_format(url);
  IsochroneCall call;
  apply_options(url, call.request, call.reply, [&](const Option& option) {
    if (option.name == "seconds") call.request.seconds = numbers(option, ',');
    if (option.name == "meters") call.request.meters = numbers(option, ',');
    if (option.name == "reverse") call.request.reverse = flag(option);
    return option.name == "seconds" || option.name == "meters" || option.name == "reverse";
  });
  call.request.point = only_point(url);
  return call;
}

ExploreCall parse_explore_call(ServiceUrl url) {
  check_format(url);
  ExploreCall call;
  std::vector<Algorithm>& algorithms = call.request.algorithms;
  apply_options(url, call.request, call.reply, [&](const Option& option) {
    if (option.name == "limit") call.request.most_visits = whole_number(option, option.value);
    if (option.name != "algorithms") return option.name == "limit";
    for (const std::string_view name : split(option.value, ',')) {
      if (std::ranges::count(algorithms, parse_algorithm(name)) == 0) algorithms.push_back(parse_algorithm(name));
    }
    return true;
  });
  call.request.points = std::move(url.points);
  return call;
}

TileCall parse_tile_call(ServiceUrl&& url) {
  const std::vector<std::string_view> parts = split(url.tile, ',');
  if (parts.size() != 3 || (url.format != "mvt" && url.format != "json"))
    throw Refusal("InvalidQuery", "Expected tile(x,y,zoom).mvt, or .json.");
  const auto part = [&](std::size_t i) {
    return static_cast<std::uint32_t>(std::min<std::size_t>(whole_number({"tile"}, parts[i]), UINT32_MAX));
  };
  TileCall call = {{std::string(url.profile), part(0), part(1), part(2)}, url.format == "json"};
  for (const Option& option : url.options) {
    if (!option.value.empty() && !apply_vehicle_option(option, call.request.vehicle))
      throw option.malformed("is unknown to the service tile");
  }
  return call;
}

}  // namespace waymark::http
