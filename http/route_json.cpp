#include "http/route_json.h"

#include <utility>

#include "http/polyline.h"

namespace waymark::http {
namespace {

// Leaves the object open.
void open_waypoint(JsonWriter& json, const Waypoint& waypoint, const ReplyOptions& options) {
  json.raw(options.hints ? R"({"hint":"","location":)" : R"({"location":)").coordinate(waypoint.location);
  json.raw(R"(,"name":)").string(waypoint.name).raw(R"(,"distance":)").number(waypoint.distance_m, 3);
}

template <class Totals>
void write_totals(JsonWriter& json, const Totals& totals) {
  json.raw(R"("weight":)").tenths(totals.weight).raw(R"(,"duration":)").tenths(totals.duration_s);
  json.raw(R"(,"distance":)").tenths(totals.distance_m);
}

void write_annotation(JsonWriter& json, std::span<const Piece> pieces, Annotation annotation) {
  switch (annotation) {
    case Annotation::kDuration:
      json.raw(R"("duration":)").array(pieces, [&](const Piece& piece) { json.number(piece.duration_s, 2); });
      break;
    case Annotation::kDistance:
      json.raw(R"("distance":)").array(pieces, [&](const Piece& piece) { json.tenths(piece.distance_m); });
      break;
    case Annotation::kWeight:
      json.raw(R"("weight":)").array(pieces, [&](const Piece& piece) { json.number(piece.weight, 2); });
      break;
    case Annotation::kSpeed:
      json.raw(R"("speed":)").array(pieces, [&](const Piece& piece) {
        json.tenths(piece.duration_s > 0 ? piece.distance_m / piece.duration_s : 0);
      });
      break;
    case Annotation::kNodes:
      json.raw(R"("nodes":[)").integer(pieces.front().from_node);
      for (const Piece& piece : pieces) json.raw(",").integer(piece.to_node);
      json.raw("]");
      break;
    case Annotation::kDatasources:
      json.raw(R"("metadata":{"datasource_names":["profile","traffic"]},"datasources":)")
          .array(pieces, [&](const Piece& piece) { json.raw(piece.is_live ? "1" : "0"); });
      break;
  }
}

void write_leg(JsonWriter& json, const Leg& leg, const std::set<Annotation>& annotations) {
  json.raw(R"({"steps":[],"summary":"",)");
  write_totals(json, leg);
  for (const Annotation annotation : annotations) {
    json.raw(annotation == *annotations.begin() ? R"(,"annotation":{)" : ",");
    write_annotation(json, leg.pieces, annotation);
  }
  json.raw(annotations.empty() ? "}" : "}}");
}

}  // namespace

void write_waypoints(JsonWriter& json, std::span<const Waypoint> waypoints, const ReplyOptions& options) {
  json.array(waypoints, [&](const Waypoint& waypoint) {
    open_waypoint(json, waypoint, options);
    json.raw("}");
  });
}

void write_stats(JsonWriter& json, const std::optional<SearchStats>& search, const Effort& effort) {
  json.raw(R"(,"stats":{)");
  if (search) {
    json.raw(R"("algorithm":)").string(to_string(search->algorithm));
    json.raw(R"(,"settled":)").integer(static_cast<std::int64_t>(search->settled));
    json.raw(R"(,"peak_queue":)").integer(static_cast<std::int64_t>(search->peak_queue)).raw(",");
  }
  json.raw(R"("microseconds":)").tenths(effort.seconds * 1e6);
  json.raw(R"(,"dataset_version":)").string(effort.dataset_version);
  json.raw(R"(,"traffic_version":)")
      .integer(static_cast<std::int64_t>(search ? search->traffic_version : effort.traffic_version))
      .raw("}");
}

void write_breakdown(JsonWriter& json, const Breakdown& breakdown) {
  json.raw(R"(,"toll_distance":)").tenths(breakdown.toll_m).raw(R"(,"distance_by_road_class":{)");
  std::string_view separator;
  for (const auto& [name, metres] : breakdown.by_road_class_m)
    json.raw(std::exchange(separator, ",")).string(name).raw(":").tenths(metres);
  json.raw("}");
}

void write_geometry(JsonWriter& json, std::span<const Coordinate> line, GeometryFormat format) {
  if (format != GeometryFormat::kGeoJson)
    return write_polyline(json, line, format == GeometryFormat::kPolyline6 ? 1e6 : 1e5);
  json.raw(R"({"type":"LineString","coordinates":)")
      .array(line, [&](Coordinate place) { json.coordinate(place); })
      .raw("}");
}

std::string route_json(const Route& route, const RouteCall& call, const Effort& effort) {
  JsonWriter json;
  json.raw(R"({"code":"Ok","routes":[{"weight_name":)")
      .raw(route.weight_is_distance ? R"("distance",)" : R"("routability",)");
  write_totals(json, route);
  if (route.breakdown) write_breakdown(json, *route.breakdown);
  json.raw(R"(,"legs":)").array(route.legs, [&](const Leg& leg) { write_leg(json, leg, call.annotations); });
  if (call.request.overview != Overview::kNone)
    write_geometry(json.raw(R"(,"geometry":)"), route.geometry, call.geometries);
  json.raw("}]");
  if (call.reply.waypoints) write_waypoints(json.raw(R"(,"waypoints":)"), route.waypoints, call.reply);
  if (call.reply.stats) write_stats(json, route.stats, effort);
  return json.raw("}").take();
}

std::string nearest_json(std::span<const NearestRoad> roads, const ReplyOptions& options, const Effort& effort) {
  JsonWriter json;
  json.raw(R"({"code":"Ok")");
  if (options.waypoints) {
    json.raw(R"(,"waypoints":)").array(roads, [&](const NearestRoad& road) {
      open_waypoint(json, road.waypoint, options);
      json.raw(R"(,"nodes":[)").integer(road.nodes[0]).raw(",").integer(road.nodes[1]).raw("]}");
    });
  }
  if (options.stats) write_stats(json, std::nullopt, effort);
  return json.raw("}").take();
}

}  // namespace waymark::http
