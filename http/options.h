#pragma once

#include <set>
#include <span>

#include "http/url.h"
#include "waymark/route.h"
#include "waymark/table.h"

// From OSRM's options to the library's requests, plus what shapes the reply. Each parser throws Refusal or Error.
namespace waymark::http {

struct ReplyOptions {
  bool hints = true;
  bool waypoints = true;
  bool stats = false;
};

enum class GeometryFormat { kPolyline, kPolyline6, kGeoJson };
enum class Annotation { kDuration, kDistance, kWeight, kSpeed, kNodes, kDatasources };

struct RouteCall {
  RouteRequest request;
  ReplyOptions reply;
  GeometryFormat geometries = GeometryFormat::kPolyline;
  std::set<Annotation> annotations;
};

struct TableCall {
  TableRequest request;
  ReplyOptions reply;
  bool as_npy = false;
};

struct NearestCall {
  NearestRequest request;
  ReplyOptions reply;
};

RouteCall parse_route_call(ServiceUrl url);
TableCall parse_table_call(ServiceUrl url);
NearestCall parse_nearest_call(ServiceUrl url);

}  // namespace waymark::http
