#include "http/options.h"

#include <algorithm>
#include <cmath>

#include "http/option_values.h"
#include "http/vehicle_options.h"

namespace waymark::http {
namespace {

std::vector<std::size_t> indices(const Option& option) {
  std::vector<std::size_t> result;
  if (option.value == "all") return result;
  for (const std::string_view text : split(option.value, ';')) result.push_back(whole_number(option, text));
  return result;
}

Refusal not_implemented(std::string_view name, std::string_view value) {
  return {"NotImplemented", fmt::format("The option {}={} is not implemented.", name, quote(value))};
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
    for_each_slot(option, points, [&](std::string_view text, Point& /*point*/) {
      if (choose<bool>(option, text, {{"unrestricted", false}, {"curb", true}, {"opposite", true}}))
        throw not_implemented(option.name, text);
    });
  } else {
    return option.name == "hints";
  }
  return true;
}

// Applies the options that all services share, and hands each other one to `apply_own`, which tells if it knows it.
// An option without a value counts as absent.
template <class AnyRequest, class ApplyOwn>
void apply_options(ServiceUrl& url, AnyRequest& request, ReplyOptions& reply, const ApplyOwn& apply_own) {
  for (const Option& option : url.options) {
    if (option.value.empty() || apply_own(option) || apply_to_points(option, url.points) ||
        apply_vehicle_option(option, request.vehicle))
      continue;
    if (option.name == "snapping") {
      request.snapping = choose<Snapping>(option, {{"default", Snapping::kDefault}, {"any", Snapping::kAny}});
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
                                      {"datasources", kDatasources}}));
  }
  return chosen;
}

bool apply_route_option(const Option& option, RouteCall& call) {
  if (option.name == "overview") {
    if (option.value == "by_legs") throw not_implemented(option.name, option.value);
    call.request.overview = choose<Overview>(
        option, {{"simplified", Overview::kSimplified}, {"full", Overview::kFull}, {"false", Overview::kNone}});
  } else if (option.name == "geometries") {
    using enum GeometryFormat;
    call.geometries =
        choose<GeometryFormat>(option, {{"polyline", kPolyline}, {"polyline6", kPolyline6}, {"geojson", kGeoJson}});
  } else if (option.name == "annotations") {
    call.annotations = annotations(option);
  } else if (option.name == "continue_straight") {
    call.request.continue_straight =
        choose<std::optional<bool>>(option, {{"default", std::nullopt}, {"true", true}, {"false", false}});
  } else if (option.name == "breakdown") {
    call.request.breakdown = flag(option);
  } else if (option.name == "algorithm") {
    call.request.algorithm = parse_algorithm(option.value);
  } else if (option.name == "steps") {
    if (flag(option)) throw not_implemented(option.name, option.value);
  } else if (option.name == "alternatives") {
    if (parse_number(option.value) ? whole_number(option, option.value) > 0 : flag(option))
      throw not_implemented(option.name, option.value);
  } else if (option.name == "waypoints") {
    throw not_implemented(option.name, option.value);
  } else {
    return false;
  }
  return true;
}

Measures measures(const Option& option) {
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

RouteCall parse_route_call(ServiceUrl url) {
  check_format(url);
  RouteCall call = {.request = {.profile = std::string(url.profile), .overview = Overview::kSimplified}};
  apply_options(url, call.request, call.reply, [&](const Option& option) { return apply_route_option(option, call); });
  call.request.points = std::move(url.points);
  call.request.annotations = !call.annotations.empty();
  return call;
}

TableCall parse_table_call(ServiceUrl url) {
  TableCall call = {.request = {.profile = std::string(url.profile)}, .as_npy = url.format == "npy"};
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
  NearestCall call = {.request = {.profile = std::string(url.profile)}};
  apply_options(url, call.request, call.reply, [&](const Option& option) {
    if (option.name == "number") call.request.count = whole_number(option, option.value);
    return option.name == "number";
  });
  if (url.points.size() != 1) throw Refusal("InvalidOptions", "Only one input coordinate is supported");
  check_ranges(url.points);
  call.request.point = url.points.front();
  return call;
}

}  // namespace waymark::http
