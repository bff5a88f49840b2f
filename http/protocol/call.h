#pragma once

#include <set>
#include <span>

#include "engine/services/front_ends.h"
#include "http/protocol/url.h"
#include "waymark/router.h"

// From OSRM's options to the library's requests, plus what shapes the reply. Each parser throws Refusal or Error.
namespace waymark::http {

enum class GeometryFormat { kPolyline, kPolyline6, kGeoJson };
enum class Annotation { kDuration, kDistance, kWeight, kSpeed, kNodes, kDatasources, kWays };

struct ReplyOptions {
  bool hints = true;
  bool waypoints = true;
  bool stats = false;
  GeometryFormat geometries = GeometryFormat::kPolyline;
  std::set<Annotation> annotations{};
};

template <class Request>
struct Call {
  Request request;
  ReplyOptions reply{};
};

using RouteCall = Call<RouteRequest>;
using NearestCall = Call<NearestRequest>;
using MatchCall = Call<MatchRequest>;
using TripCall = Call<TripRequest>;
using IsochroneCall = Call<IsochroneRequest>;
using ExploreCall = Call<ExploreRequest>;

struct TableCall {
  TableRequest request;
  ReplyOptions reply;
  bool as_npy = false;
};

struct TileCall {
  TileRequest request;
  bool as_json = false;
};

RouteCall parse_route_call(ServiceUrl url);
TableCall parse_table_call(ServiceUrl url);
NearestCall parse_nearest_call(ServiceUrl url);
MatchCall parse_match_call(ServiceUrl url);
TripCall parse_trip_call(ServiceUrl url);
IsochroneCall parse_isochrone_call(ServiceUrl url);
ExploreCall parse_explore_call(ServiceUrl url);
TileCall parse_tile_call(ServiceUrl&& url);

}  // namespace waymark::http
