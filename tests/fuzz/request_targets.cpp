#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "engine/base/geo.h"
#include "http/protocol/call.h"
#include "http/protocol/json_request.h"
#include "http/protocol/polyline.h"
#include "http/protocol/url.h"
#include "tests/fuzz/refusals.h"
#include "tests/fuzz/targets.h"

namespace waymark::fuzz {
namespace {

using http::RawRequest;

void require_finite(double value) { require(std::isfinite(value)); }
void require_finite(Coordinate place) { require(is_finite(place)); }

void require_finite(const Point& point) {
  require_finite(point.location);
  require_finite(point.radius_m.value_or(0));
  require_finite(point.bearing.value_or(Bearing{}).degrees);
  require_finite(point.bearing.value_or(Bearing{}).range);
}

template <class Item>
void require_finite(const std::vector<Item>& items) {
  for (const Item& item : items) require_finite(item);
}

void require_finite(const Vehicle& vehicle) {
  for (const auto& size : {vehicle.height_m, vehicle.width_m, vehicle.length_m, vehicle.weight_t, vehicle.axle_load_t})
    require_finite(size.value_or(0));
  for (const Polygon& area : vehicle.avoid) {
    require_finite(area.outline);
    require_finite(area.holes);
  }
}

// Options change neither the profile nor the places, and bring only finite numbers.
template <class Request>
void require_faithful(const Request& request, const RawRequest& url) {
  require(request.profile == url.profile);
  require_finite(request.vehicle);
  if constexpr (requires { request.points; }) {
    require_finite(request.points);
    require(std::ranges::equal(request.points, url.points, {}, &Point::location, &Point::location));
  }
  if constexpr (requires { request.point; }) {
    require_finite(request.point);
    require(url.points.size() == 1 && request.point.location == url.points[0].location);
    require(is_on_earth(request.point.location));
  }
  if constexpr (requires { request.timestamps_s; }) require_finite(request.timestamps_s);
  if constexpr (requires { request.seconds; }) require_finite(std::vector{request.seconds, request.meters});
  if constexpr (requires { request.scale_factor; })
    require_finite(std::vector{request.scale_factor, request.fallback_speed_mps.value_or(0)});
}

void parse_call(const RawRequest& url) {
  if (url.service == "route") require_faithful(http::parse_call<RouteRequest>(url).request, url);
  if (url.service == "table") require_faithful(http::parse_call<TableRequest>(url).request, url);
  if (url.service == "nearest") require_faithful(http::parse_call<NearestRequest>(url).request, url);
  if (url.service == "match") require_faithful(http::parse_call<MatchRequest>(url).request, url);
  if (url.service == "trip") require_faithful(http::parse_call<TripRequest>(url).request, url);
  if (url.service == "isochrone") require_faithful(http::parse_call<IsochroneRequest>(url).request, url);
  if (url.service == "explore") require_faithful(http::parse_call<ExploreRequest>(url).request, url);
  if (url.service == "tile" && !url.tile.empty())
    require_faithful(http::parse_call<TileRequest>(RawRequest(url)).request, url);
}

template <class Parse>
void parse_or_refuse(const Parse& parse) {
  try {
    parse();
  } catch (const http::Refusal& refusal) {
    require_proper(refusal);
  } catch (const Error& error) {
    require_proper(http::Refusal(error));
  }
}

void require_views_of(const RawRequest& url, std::string_view target) {
  require(url.service == http::service_of(target) && !url.profile.empty());
  for (const std::string_view part : {url.service, url.profile, url.tile}) require(lies_within(part, target));
  for (const auto& option : url.options) require(lies_within(option->name(), target));
}

std::string percent_encode(std::string_view bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text;
  for (const unsigned char byte : bytes) text += {'%', kDigits[byte / 16], kDigits[byte % 16]};
  return text;
}

std::string encode_polyline(const std::vector<Coordinate>& line, double scale) {
  http::JsonWriter json;
  http::write_polyline(json, line, scale);
  const std::string quoted = json.take();
  std::string text;
  for (std::size_t i = 1; i + 1 < quoted.size(); ++i) text += quoted[quoted[i] == '\\' ? ++i : i];
  return text;
}

}  // namespace

void fuzz_url(std::string_view bytes) {
  const std::string target = http::percent_decode(bytes);
  require(bytes.find('%') == std::string_view::npos ? target == bytes : target.size() <= bytes.size());
  const std::string_view start = bytes.substr(0, 16);
  require(http::percent_decode(percent_encode(start)) == start);
  parse_or_refuse([&] { require_views_of(http::parse_bare_url(target), target); });
  parse_or_refuse([&] {
    const RawRequest url = http::parse_service_url(target);
    require_views_of(url, target);
    parse_call(url);
  });
}

// The first line is the service, and the rest the body.
void fuzz_json(std::string_view bytes) {
  const std::string_view service = bytes.substr(0, bytes.find('\n'));
  RawRequest url = {.service = "route", .profile = "car"};
  for (const std::string_view known : {"table", "nearest", "match", "trip", "isochrone", "explore"}) {
    if (service == known) url.service = known;
  }
  parse_or_refuse([&] {
    http::read_json_request(bytes.substr(service.size()), 16, url);
    parse_call(url);
  });
}

// A line on Earth survives being written and read again, alone and in a URL.
void fuzz_polyline(std::string_view bytes) {
  for (const auto& [name, scale] : {std::pair("polyline", 1e5), std::pair("polyline6", 1e6)}) {
    const std::optional<std::vector<Coordinate>> line = http::decode_polyline(bytes, scale);
    if (!line) continue;
    require_finite(*line);
    require(std::ranges::all_of(bytes, [](char letter) { return letter >= '?' && letter <= '~'; }));
    require(std::ranges::equal(http::parse_points(fmt::format("{}({})", name, bytes)), *line, {}, &Point::location));
    if (!std::ranges::all_of(*line, is_on_earth)) continue;
    const std::string text = encode_polyline(*line, scale);
    require(text.size() <= bytes.size() && http::decode_polyline(text, scale) == line);
  }
}

}  // namespace waymark::fuzz
