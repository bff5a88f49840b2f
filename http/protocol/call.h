#pragma once

#include <optional>
#include <set>
#include <variant>

#include "engine/services/map_queries.h"
#include "http/protocol/raw_request.h"
#include "waymark/router.h"

namespace waymark::http {

enum class GeometryFormat { kPolyline, kPolyline6, kGeoJson };
enum class Annotation { kDuration, kDistance, kWeight, kSpeed, kNodes, kDatasources, kWays, kTollDistance };

struct ReplyOptions {
  std::string format{};  // Empty for JSON.
  bool hints = true;
  bool waypoints = true;
  bool stats = false;
  GeometryFormat geometries = GeometryFormat::kPolyline;
  std::set<Annotation> annotations{};
};

// The library's request, and what shapes its reply.
template <class Request>
struct Call {
  Request request{};
  ReplyOptions reply{};
};

// What the URL of a traffic update says beside its profiles.
struct TrafficOptions {
  std::optional<double> ttl_s;
};

// With the defaults of OSRM's protocol, where they differ from the library's.
template <class Request>
Call<Request> usual_call() {
  Call<Request> call;
  if constexpr (requires { call.request.overview; }) call.request.overview = Overview::kSimplified;
  return call;
}

// `call` with the profile, the points and the options of `raw`. Throws Refusal or Error.
template <class Request>
Call<Request> parse_call(RawRequest raw, Call<Request> call = usual_call<Request>());

}  // namespace waymark::http
