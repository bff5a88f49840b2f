#include "http/protocol/route_json.h"

#include <fmt/format.h>

#include <utility>

#include "engine/services/front_ends.h"
#include "http/protocol/polyline.h"
#include "http/protocol/step_json.h"

namespace waymark::http {
namespace {

// Its keys alone, without the braces.
void write_waypoint(JsonWriter& json, const Waypoint& waypoint, const ReplyOptions& options) {
  json.raw(options.hints ? R"("hint":"","location":)" : R"("location":)").coordinate(waypoint.location);
  json.raw(R"(,"name":)").string(waypoint.name).raw(R"(,"distance":)").number(waypoint.distance_m, 3);
}

// The sums of the legs as they are printed.
void write_totals(JsonWriter& json, std::span<const Leg> legs) {
  const auto sum = [&](double Leg::*figure) {
    double tenths = 0;
    for (const Leg& leg : legs) tenths += to_tenths(leg.*figure);
    return tenths / 10;
  };
  json.raw(R"("weight":)").tenths(sum(&Leg::weight)).raw(R"(,"duration":)").tenths(sum(&Leg::duration_s));
  json.raw(R"(,"distance":)").tenths(sum(&Leg::distance_m));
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
    case Annotation::kWays:
      json.raw(R"("ways":)").array(pieces, [&](const Piece& piece) { json.integer(piece.way); });
      break;
    case Annotation::kTollDistance:  // Of tables alone.
      break;
    case Annotation::kDatasources:
      json.raw(R"("metadata":{"datasource_names":["profile","traffic"]},"datasources":)")
          .array(pieces, [&](const Piece& piece) { json.raw(piece.is_live ? "1" : "0"); });
      break;
  }
}

void write_distances(JsonWriter& json, std::string_view key, const std::map<std::string, double>& by_name) {
  json.raw(",").string(key).raw(":{");
  std::string_view separator;
  for (const auto& [name, metres] : by_name)
    json.raw(std::exchange(separator, ",")).string(name).raw(":").tenths(metres);
  json.raw("}");
}

void write_times(JsonWriter& json, const Time& departure, const Time& arrival) {
  json.raw(R"(,"departure":)").string(to_string(departure)).raw(R"(,"arrival":)").string(to_string(arrival));
}

void write_leg(JsonWriter& json, const Leg& leg, const ReplyOptions& options) {
  const std::set<Annotation>& annotations = options.annotations;
  write_steps(json.raw(R"({"steps":)"), leg, options.geometries);
  write_totals(json.raw(R"(,"summary":)").string(leg.summary).raw(","), {&leg, 1});
  if (leg.departure && leg.arrival) write_times(json, *leg.departure, *leg.arrival);
  if (leg.breakdown) write_breakdown(json, *leg.breakdown);
  if (!leg.geometry.empty()) write_geometry(json.raw(R"(,"geometry":)"), leg.geometry, options.geometries);
  for (const Annotation annotation : annotations) {
    json.raw(annotation == *annotations.begin() ? R"(,"annotation":{)" : ",");
    write_annotation(json, leg.pieces, annotation);
  }
  json.raw(annotations.empty() ? "}" : "}}");
}

// Leaves the object open.
void open_route(JsonWriter& json, const Route& route, const ReplyOptions& options) {
  json.raw(R"({"weight_name":)").raw(route.weight_is_distance ? R"("distance",)" : R"("routability",)");
  write_totals(json, route.legs);
  write_bound(json, route);
  if (route.breakdown) write_breakdown(json, *route.breakdown);
  write_timing(json, route);
  json.raw(R"(,"legs":)").array(route.legs, [&](const Leg& leg) { write_leg(json, leg, options); });
  if (!route.geometry.empty()) write_geometry(json.raw(R"(,"geometry":)"), route.geometry, options.geometries);
}

}  // namespace

void write_waypoints(JsonWriter& json, std::span<const Waypoint> waypoints, const ReplyOptions& options) {
  json.array(waypoints, [&](const Waypoint& waypoint) {
    write_waypoint(json.raw("{"), waypoint, options);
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
  json.raw(R"(,"dataset_version":)").string(search ? search->dataset_version : dataset_version(effort.router));
  json.raw(R"(,"traffic_version":)")
      .integer(static_cast<std::int64_t>(search ? search->traffic_version : effort.router.traffic().version))
      .raw("}");
}

void write_bound(JsonWriter& json, const Route& route) {
  if (route.epsilon > 1) json.raw(fmt::format(R"(,"exact":false,"epsilon":{})", route.epsilon));
}

void write_timing(JsonWriter& json, const Route& route) {
  const std::optional<Time>& departure = route.legs.front().departure;
  if (const std::optional<Time>& arrival = route.legs.back().arrival; departure && arrival)
    write_times(json, *departure, *arrival);
  if (!route.timed_restrictions.empty()) write_restrictions(json, route.timed_restrictions);
}

void write_restrictions(JsonWriter& json, std::span<const TimedRestriction> restrictions) {
  json.raw(R"(,"timed_restrictions":)").array(restrictions, [&](const TimedRestriction& each) {
    json.raw(R"({"key":)")
        .string(each.key)
        .raw(R"(,"value":)")
        .string(each.value)
        .raw(R"(,"hours":)")
        .string(each.hours);
    json.raw(R"(,"condition":)").string(each.condition).raw(R"(,"way":)").integer(each.way);
    json.raw(R"(,"name":)").string(each.name).raw(R"(,"location":)").coordinate(each.location).raw("}");
  });
}

void write_breakdown(JsonWriter& json, const Breakdown& breakdown) {
  write_distances(json.raw(R"(,"toll_distance":)").tenths(breakdown.toll_m), "distance_by_road_class",
                  breakdown.by_road_class_m);
  if (!breakdown.by_zone_m.empty()) write_distances(json, "distance_by_zone", breakdown.by_zone_m);
}

void write_contradictions(JsonWriter& json, std::span<const Contradiction> contradictions) {
  json.raw(R"(,"contradictions":)").array(contradictions, [&](const Contradiction& each) {
    json.raw(R"({"kind":)").string(to_string(each.kind)).raw(R"(,"way":)").integer(each.way);
    json.raw(R"(,"location":)").coordinate(each.location).raw("}");
  });
}

void write_geometry(JsonWriter& json, std::span<const Coordinate> line, GeometryFormat format) {
  if (format != GeometryFormat::kGeoJson)
    return write_polyline(json, line, format == GeometryFormat::kPolyline6 ? 1e6 : 1e5);
  json.raw(R"({"type":"LineString","coordinates":)")
      .array(line, [&](Coordinate place) { json.coordinate(place); })
      .raw("}");
}

std::string route_json(const Route& route, const ReplyOptions& options, const Effort& effort) {
  JsonWriter json;
  open_route(json.raw(R"({"code":"Ok","routes":[)"), route, options);
  for (const Route& alternative : route.alternatives) open_route(json.raw("},"), alternative, options);
  json.raw("}]");
  if (options.waypoints) write_waypoints(json.raw(R"(,"waypoints":)"), route.waypoints, options);
  if (options.stats) write_stats(json, route.stats, effort);
  return json.raw("}").take();
}

std::string match_json(const Match& match, const ReplyOptions& options, const Effort& effort) {
  JsonWriter json;
  json.raw(R"({"code":"Ok","matchings":)").array(match.matchings, [&](const Matching& matching) {
    open_route(json, matching.route, options);
    if (!matching.contradictions.empty()) write_contradictions(json, matching.contradictions);
    json.raw(R"(,"confidence":)").number(matching.confidence, 6).raw("}");
  });
  const auto write_tracepoint = [&](const Tracepoint& point) {
    json.raw(R"({"matchings_index":)").count(point.matching).raw(R"(,"waypoint_index":)");
    point.waypoint_index ? json.count(*point.waypoint_index) : json.raw("null");
    write_waypoint(json.raw(R"(,"alternatives_count":)").count(point.alternatives).raw(","), point.waypoint, options);
    json.raw("}");
  };
  if (options.waypoints) {
    json.raw(R"(,"tracepoints":)").array(match.tracepoints, [&](const std::optional<Tracepoint>& point) {
      point ? write_tracepoint(*point) : static_cast<void>(json.raw("null"));
    });
  }
  if (options.stats) write_stats(json, match.matchings.front().route.stats, effort);
  return json.raw("}").take();
}

std::string trip_json(const Trip& trip, const ReplyOptions& options, const Effort& effort) {
  JsonWriter json;
  open_route(json.raw(R"({"code":"Ok","trips":[)"), trip.route, options);
  json.raw("}]");
  std::vector<std::size_t> visits(trip.order.size());
  for (std::size_t visit = 0; visit < visits.size(); ++visit) visits[trip.order[visit]] = visit;
  if (options.waypoints) {
    // R's osrm package takes the first, second and fifth keys by position.
    json.raw(R"(,"waypoints":)").array(visits, [&](std::size_t visit) {
      const Waypoint& stop = trip.route.waypoints[visit];
      json.raw(R"({"waypoint_index":)").count(visit).raw(R"(,"trips_index":0,"distance":)").number(stop.distance_m, 3);
      json.raw(R"(,"name":)")
          .string(stop.name)
          .raw(R"(,"location":)")
          .coordinate(stop.location)
          .raw(options.hints ? R"(,"hint":""})" : "}");
    });
  }
  if (options.stats) write_stats(json, trip.route.stats, effort);
  return json.raw("}").take();
}

std::string nearest_json(std::span<const NearestRoad> roads, const ReplyOptions& options, const Effort& effort) {
  JsonWriter json;
  json.raw(R"({"code":"Ok")");
  if (options.waypoints) {
    json.raw(R"(,"waypoints":)").array(roads, [&](const NearestRoad& road) {
      write_waypoint(json.raw("{"), road.waypoint, options);
      json.raw(R"(,"nodes":[)").integer(road.nodes[0]).raw(",").integer(road.nodes[1]).raw("]}");
    });
  }
  if (options.stats) write_stats(json, std::nullopt, effort);
  return json.raw("}").take();
}

}  // namespace waymark::http
