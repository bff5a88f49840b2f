#include "http/protocol/call.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "http/protocol/options.h"
#include "http/protocol/url.h"

namespace waymark::http {
namespace {

void apply_options(RawRequest& raw, AnyCall call) {
  const Service service = service_of(call);
  for (const auto& value : raw.options) {
    const Option* const option = find_option(service, value->name());
    // A word that is silently dropped from a traffic update could lose closures.
    if (value->is_empty() && (option != nullptr || service != kTraffic)) continue;
    if (option != nullptr) {
      option->apply(*value, call, raw.points);
    } else if (const Option* const idle = raw.has_body ? find_idle_key(service, value->name()) : nullptr) {
      Call<RouteRequest> unused;
      idle->apply(*value, &unused, raw.points);
    } else {
      throw value->malformed(fmt::format("is unknown to the service {}", raw.service));
    }
  }
}

void check_format(const RawRequest& raw, Service service) {
  if (service == kTile) {
    if (split(raw.tile, ',').size() == 3 && (raw.format == "mvt" || raw.format == "json")) return;
    throw Refusal("InvalidQuery", "Expected tile(x,y,zoom).mvt, or .json.");
  }
  if (raw.format.empty() || raw.format == "json" || (raw.format == "npy" && service == kTable)) return;
  throw Refusal(raw.format == "flatbuffers" ? "NotImplemented" : "InvalidQuery",
                fmt::format("The service {} does not offer the format {}; leave it out for JSON.", raw.service,
                            quote(raw.format)));
}

// The library calls this an invalid value; for tables and nearest, OSRM has another code.
void check_ranges(std::span<const Point> points) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (std::abs(points[i].location.lon) <= 180 && std::abs(points[i].location.lat) <= 90) continue;
    throw Refusal("InvalidOptions",
                  fmt::format("Coordinates are invalid: number {} is no longitude,latitude in degrees.", i));
  }
}

template <class Request>
void take_places(RawRequest& raw, Request& request) {
  if constexpr (requires { request.points; }) {
    request.points = std::move(raw.points);
  } else if constexpr (requires { request.point; }) {
    if (raw.points.size() != 1) throw Refusal("InvalidOptions", "Only one input coordinate is supported");
    check_ranges(raw.points);
    request.point = raw.points.front();
  }
}

void take_places(RawRequest& raw, TableRequest& request) {
  if (raw.points.size() < 2) throw Refusal("InvalidOptions", "Number of coordinates needs to be at least two.");
  check_ranges(raw.points);
  request.points = std::move(raw.points);
}

void take_places(RawRequest& raw, TileRequest& request) {
  const std::vector<std::string_view> parts = split(raw.tile, ',');
  const auto part = [&](std::size_t i) {
    return static_cast<std::uint32_t>(std::min<std::size_t>(TextValue("tile", parts[i]).whole_number(), UINT32_MAX));
  };
  request.x = part(0);
  request.y = part(1);
  request.zoom = part(2);
}

}  // namespace

template <class Request>
Call<Request> parse_call(RawRequest raw, Call<Request> call) {
  check_format(raw, service_of(&call));
  if (raw.format != "json") call.reply.format = raw.format;
  if constexpr (requires { call.request.profile; }) call.request.profile = raw.profile;
  apply_options(raw, &call);
  take_places(raw, call.request);
  return call;
}

template Call<RouteRequest> parse_call(RawRequest, Call<RouteRequest>);
template Call<TableRequest> parse_call(RawRequest, Call<TableRequest>);
template Call<NearestRequest> parse_call(RawRequest, Call<NearestRequest>);
template Call<MatchRequest> parse_call(RawRequest, Call<MatchRequest>);
template Call<TripRequest> parse_call(RawRequest, Call<TripRequest>);
template Call<IsochroneRequest> parse_call(RawRequest, Call<IsochroneRequest>);
template Call<ExploreRequest> parse_call(RawRequest, Call<ExploreRequest>);
template Call<TileRequest> parse_call(RawRequest, Call<TileRequest>);
template Call<CompareRequest> parse_call(RawRequest, Call<CompareRequest>);
template Call<TrafficOptions> parse_call(RawRequest, Call<TrafficOptions>);

}  // namespace waymark::http
