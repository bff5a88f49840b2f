#include "python/results.h"

#include <limits>

#include "http/protocol/options.h"

namespace waymark {
inline namespace python {
namespace {

py::object line_or_none(const std::vector<Coordinate>& places) {
  return places.empty() ? py::none() : construct("LineString", {array_of(places)});
}

}  // namespace

py::object columns_of(const std::vector<Waypoint>& waypoints) {
  std::vector<Coordinate> locations;
  std::vector<double> distances;
  std::string names;
  std::vector<double> name_bounds = {0};
  for (const Waypoint& waypoint : waypoints) {
    locations.push_back(waypoint.location);
    distances.push_back(waypoint.distance_m);
    name_bounds.push_back(static_cast<double>(names.append(waypoint.name).size()));
  }
  return construct("Waypoints", {array_of(locations), array_of(std::move(distances)), py::bytes(names),
                                 array_of(std::move(name_bounds))});
}

py::object to_python(Algorithm algorithm) { return to_python(to_string(algorithm)); }

py::object to_python(ManeuverType type) { return to_python(to_string(type)); }

py::object to_python(Modifier modifier) { return to_python(to_string(modifier)); }

py::object to_python(Exclude kind) { return to_python(http::name_of(kind)); }

py::object to_python(const SearchStats& stats) {
  return record("Stats", stats.algorithm, stats.settled, stats.peak_queue, stats.dataset_version,
                stats.traffic_version);
}

py::object to_python(const Waypoint& point) { return record("Waypoint", point.location, point.distance_m, point.name); }

py::object to_python(const NearestRoad& road) {
  return record("NearestRoad", road.waypoint.location, road.waypoint.distance_m, road.waypoint.name, road.nodes);
}

py::object to_python(const Maneuver& maneuver) {
  return record("Maneuver", maneuver.type, maneuver.modifier, maneuver.location, maneuver.bearing_before,
                maneuver.bearing_after, maneuver.exit);
}

py::object to_python(const Intersection::Lane& lane) {
  std::vector<std::string_view> indications;
  indications.reserve(lane.indications.size());
  for (const Modifier arrow : lane.indications) indications.push_back(to_string(arrow));
  if (indications.empty()) indications.emplace_back("none");
  return record("Lane", indications, lane.is_valid);
}

py::object to_python(const Intersection& crossing) {
  py::list bearings;
  py::list entry;
  for (const Intersection::Road& road : crossing.roads) {
    bearings.append(to_python(road.bearing));
    entry.append(to_python(road.may_enter));
  }
  return record("Intersection", crossing.location, bearings, entry, crossing.in, crossing.out,
                std::vector(crossing.kinds.begin(), crossing.kinds.end()), crossing.lanes);
}

py::object to_python(const Step& step) {
  return record("Step", step.maneuver, step.duration_s, step.distance_m, step.weight, step.name, step.ref,
                step.destinations, step.exits, step.rotary_name, step.mode,
                std::string_view(step.drives_on_left ? "left" : "right"), record("LineString", array_of(step.geometry)),
                step.intersections);
}

py::object to_python(const Piece& piece) {
  return record("Piece", piece.from_node, piece.to_node, piece.way, piece.duration_s, piece.distance_m, piece.weight,
                piece.is_live);
}

py::object to_python(const Leg& leg) {
  return record("Leg", leg.duration_s, leg.distance_m, leg.weight, leg.summary, leg.steps, leg.pieces,
                line_or_none(leg.geometry), leg.departure, leg.arrival, leg.breakdown);
}

py::object to_python(const TimedRestriction& passed) {
  return record("TimedRestriction", passed.key, passed.value, passed.hours, passed.condition, passed.way, passed.name,
                passed.location);
}

py::object to_python(const Breakdown& breakdown) {
  const auto by_name = [](const std::map<std::string, double>& distances) {
    py::dict result;
    for (const auto& [name, metres] : distances) result[to_python(name)] = metres;
    return result;
  };
  return record("Breakdown", breakdown.toll_m, by_name(breakdown.by_road_class_m), by_name(breakdown.by_zone_m));
}

py::object to_python(const Route& route) {
  return record("Route", route.duration_s, route.distance_m, route.weight, line_or_none(route.geometry), route.legs,
                route.waypoints, route.breakdown, route.alternatives, route.epsilon, route.stats,
                route.timed_restrictions);
}

py::object to_python(const Flow::Turn& turn) {
  return record("Turn", turn.location, turn.distance_m, turn.bearing_before, turn.bearing_after, turn.way, turn.name);
}

py::object to_python(const Flow& flow) {
  return record("Flow", flow.waypoint, flow.duration_s, flow.distance_m, flow.weight, flow.bearing, flow.turn);
}

py::object to_python(const Trip& trip) { return record("Trip", trip.order, trip.route); }

py::object to_python(const Contradiction& broken) {
  return record("Contradiction", to_string(broken.kind), broken.way, broken.location);
}

py::object to_python(const Matching& matching) {
  return record("Matching", matching.route, matching.confidence, matching.contradictions);
}

py::object to_python(const Tracepoint& point) {
  return record("Tracepoint", point.waypoint.location, point.waypoint.distance_m, point.waypoint.name, point.matching,
                point.waypoint_index, point.alternatives);
}

py::object to_python(const Match& match) { return record("Match", match.matchings, match.tracepoints); }

py::object to_python(const Polygon& polygon) {
  py::list rings;
  rings.append(array_of(polygon.outline));
  for (const std::vector<Coordinate>& hole : polygon.holes) rings.append(array_of(hole));
  return rings;
}

py::object to_python(const Contour& contour) {
  return record("Contour", contour.limit, record("MultiPolygon", contour.polygons));
}

py::object to_python(const Isochrone& isochrone) {
  return record("Isochrone", isochrone.waypoint, isochrone.contours, isochrone.stats);
}

py::object to_python(const TileRoad& road) {
  return record("TileRoad", road.line, road.name, road.road_class, road.speed_kmh, road.is_two_way, road.is_live,
                road.is_scrap, road.is_by_event);
}

py::object to_python(Table&& table) {
  const auto matrix = [&](std::vector<double>& cells) {
    return cells.empty() ? py::none() : array_of(std::move(cells), table.destinations.size());
  };
  std::vector<double> estimated;
  for (const auto& [row, column] : table.fallback_cells) {
    estimated.push_back(static_cast<double>(row));
    estimated.push_back(static_cast<double>(column));
  }
  return record("Table", matrix(table.durations_s), matrix(table.distances_m), columns_of(table.sources),
                columns_of(table.destinations), array_of(std::move(estimated), 2), table.stats,
                matrix(table.toll_distances_m));
}

py::object to_python(std::vector<std::optional<Route>>&& routes) {
  const auto column = [&](double Route::*field) {
    std::vector<double> values;
    values.reserve(routes.size());
    for (const auto& route : routes) values.push_back(route ? *route.*field : std::numeric_limits<double>::infinity());
    return array_of(std::move(values));
  };
  const py::object durations = column(&Route::duration_s);
  const py::object distances = column(&Route::distance_m);
  const py::cpp_function route_at([kept = std::move(routes)](std::size_t i) { return to_python(kept.at(i)); });
  return record("Routes", durations, distances, route_at);
}

}  // namespace python
}  // namespace waymark
