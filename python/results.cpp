#include "python/results.h"

#include <concepts>
#include <limits>
#include <ranges>

#include "python/threads.h"

namespace waymark {
inline namespace python {
namespace {

// Never released: they may be needed for as long as the interpreter runs.
py::handle results_module;
py::handle error_class;
py::handle numpy_asarray;

// Lends its values to NumPy through the buffer protocol. pybind11's own arrays would tie the module to NumPy's version.
struct Numbers {
  std::vector<double> values;
  std::size_t columns = 0;  // 0: it has one dimension.
};

py::buffer_info buffer_of(Numbers& numbers) {
  constexpr auto kSize = static_cast<py::ssize_t>(sizeof(double));
  const auto count = static_cast<py::ssize_t>(numbers.values.size());
  const auto columns = static_cast<py::ssize_t>(numbers.columns);
  if (columns == 0) return {numbers.values.data(), count};
  return {numbers.values.data(), {count / columns, columns}, {columns * kSize, kSize}};
}

py::object array_of(std::vector<double> values, std::size_t columns = 0) {
  return numpy_asarray(Numbers{std::move(values), columns});
}

py::object array_of(const std::vector<Coordinate>& places) {
  std::vector<double> values;
  values.reserve(2 * places.size());
  for (const Coordinate place : places) {
    values.push_back(place.lon);
    values.push_back(place.lat);
  }
  return array_of(std::move(values), 2);
}

py::object none() { return py::none(); }

py::object construct(const char* name, std::initializer_list<py::object> fields) {
  const py::tuple values(fields.size());
  for (py::ssize_t i = 0; const py::object& field : fields) PyTuple_SetItem(values.ptr(), i++, field.inc_ref().ptr());
  PyObject* const result = or_sleep_at_exit(PyObject_CallObject, results_module.attr(name).ptr(), values.ptr());
  if (result == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(result);
}

py::object line_or_none(const std::vector<Coordinate>& places) {
  return places.empty() ? none() : construct("LineString", {array_of(places)});
}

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

std::string_view name_of(Exclude kind) {
  switch (kind) {
    case Exclude::kToll:
      return "toll";
    case Exclude::kMotorway:
      return "motorway";
    case Exclude::kFerry:
      return "ferry";
    case Exclude::kTunnel:
      return "tunnel";
    case Exclude::kUnpaved:
      break;
  }
  return "unpaved";
}

const char* name_of(ErrorCode code) {
  switch (code) {
    case ErrorCode::kInvalidOptions:
      return "InvalidOptions";
    case ErrorCode::kInvalidValue:
      return "InvalidValue";
    case ErrorCode::kNoSegment:
      return "NoSegment";
    case ErrorCode::kTooBig:
      return "TooBig";
    case ErrorCode::kBadInput:
      return "BadInput";
    case ErrorCode::kBadDataset:
      return "BadDataset";
    case ErrorCode::kIo:
      break;
  }
  return "Io";
}

}  // namespace

py::object to_python(std::string_view text) {
  PyObject* const result = PyUnicode_DecodeUTF8(text.data(), static_cast<py::ssize_t>(text.size()), "replace");
  if (result == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(result);
}

py::object to_python(const std::string& text) { return to_python(std::string_view(text)); }

py::object to_python(Coordinate place) { return py::make_tuple(place.lon, place.lat); }

py::object to_python(Algorithm algorithm) { return to_python(to_string(algorithm)); }

py::object to_python(ManeuverType type) { return to_python(to_string(type)); }

py::object to_python(Modifier modifier) { return to_python(to_string(modifier)); }

py::object to_python(Exclude kind) { return to_python(name_of(kind)); }

py::object to_python(std::chrono::system_clock::time_point time) {
  const py::module_ datetime = py::module_::import("datetime");
  const double seconds = std::chrono::duration<double>(time.time_since_epoch()).count();
  return datetime.attr("datetime").attr("fromtimestamp")(seconds, datetime.attr("UTC"));
}

template <class T>
  requires std::integral<T> || std::floating_point<T>
py::object to_python(T number) {
  return py::cast(number);
}

template <class T>
py::object to_python(const std::array<T, 2>& pair) {
  return py::make_tuple(to_python(pair[0]), to_python(pair[1]));
}

template <class T>
py::object to_python(const std::optional<T>& value) {
  return value ? to_python(*value) : none();
}

template <std::ranges::range Range>
py::object list_of(const Range& items) {
  py::list list;
  for (const auto& item : items) list.append(to_python(item));
  return list;
}

// The fields are in the order of the class's.
template <class... Fields>
py::object record(const char* name, const Fields&... fields) {
  const auto convert = []<class T>(const T& field) -> py::object {
    if constexpr (std::derived_from<T, py::object>) {
      return field;
    } else {
      return to_python(field);
    }
  };
  return construct(name, {convert(fields)...});
}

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

py::object to_python(const Intersection& crossing) {
  py::list bearings;
  py::list entry;
  for (const Intersection::Road& road : crossing.roads) {
    bearings.append(to_python(road.bearing));
    entry.append(to_python(road.may_enter));
  }
  return record("Intersection", crossing.location, bearings, entry, crossing.in, crossing.out, list_of(crossing.kinds));
}

py::object to_python(const Step& step) {
  return record("Step", step.maneuver, step.duration_s, step.distance_m, step.weight, step.name, step.ref,
                step.destinations, step.exits, step.rotary_name, step.mode,
                std::string_view(step.drives_on_left ? "left" : "right"), record("LineString", array_of(step.geometry)),
                list_of(step.intersections));
}

py::object to_python(const Piece& piece) {
  return record("Piece", piece.from_node, piece.to_node, piece.way, piece.duration_s, piece.distance_m, piece.weight,
                piece.is_live);
}

py::object to_python(const Leg& leg) {
  return record("Leg", leg.duration_s, leg.distance_m, leg.weight, leg.summary, list_of(leg.steps), list_of(leg.pieces),
                line_or_none(leg.geometry));
}

py::object to_python(const Breakdown& breakdown) {
  const py::dict by_road_class;
  for (const auto& [name, metres] : breakdown.by_road_class_m) by_road_class[to_python(name)] = metres;
  return record("Breakdown", breakdown.toll_m, by_road_class);
}

py::object to_python(const Route& route) {
  return record("Route", route.duration_s, route.distance_m, route.weight, line_or_none(route.geometry),
                list_of(route.legs), list_of(route.waypoints), route.breakdown, list_of(route.alternatives),
                route.stats);
}

py::object to_python(const Matching& matching) { return record("Matching", matching.route, matching.confidence); }

py::object to_python(const Tracepoint& point) {
  return record("Tracepoint", point.waypoint.location, point.waypoint.distance_m, point.waypoint.name, point.matching,
                point.waypoint_index, point.alternatives);
}

py::object to_python(const Polygon& polygon) {
  py::list rings;
  rings.append(array_of(polygon.outline));
  for (const std::vector<Coordinate>& hole : polygon.holes) rings.append(array_of(hole));
  return rings;
}

py::object to_python(const Contour& contour) {
  return record("Contour", contour.limit, record("MultiPolygon", list_of(contour.polygons)));
}

py::object to_python(const Isochrone& isochrone) {
  return record("Isochrone", isochrone.waypoint, list_of(isochrone.contours), isochrone.stats);
}

py::object to_python(const TileRoad& road) {
  return record("TileRoad", list_of(road.line), road.name, road.road_class, road.speed_kmh, road.is_two_way,
                road.is_live, road.is_scrap);
}

py::object to_python(const PartInfo& part) { return record("PartInfo", part.build_seconds, part.bytes); }

py::object to_python(const RankFigures& figures) {
  return record("RankFigures", figures.rank, figures.median_us, figures.mean_settled);
}

py::object to_python(const AlgorithmFigures& figures) {
  return record("AlgorithmFigures", figures.algorithm, figures.mean_us, figures.p99_us, figures.mean_path_us,
                figures.mean_settled, figures.mismatches, figures.index, list_of(figures.ranks));
}

py::object to_python(const Comparison& comparison) {
  return record("Comparison", comparison.profile, comparison.queries, list_of(comparison.algorithms));
}

py::object to_python(const SourceInfo& info) { return record("SourceInfo", info.name, info.timestamp, info.bytes); }

py::object to_python(const ProfileInfo& info) {
  return record("ProfileInfo", info.name, info.segments, info.vertices, info.edges, info.landmark_count,
                info.restrictions, info.skipped_restrictions, info.example_trip);
}

py::object to_python(const DatasetInfo& info) {
  return record("DatasetInfo", info.format_version, info.version, info.built_at, info.built_by, list_of(info.sources),
                list_of(info.profiles));
}

py::object to_python(const SkippedRestriction& skipped) {
  return record("SkippedRestriction", skipped.profile, skipped.relation_id, skipped.reason);
}

py::object to_python(const BuildReport& report) {
  return record("BuildReport", report.dataset, report.ways, report.nodes, list_of(report.skipped_restrictions),
                list_of(report.warnings));
}

py::object to_python(const TrafficInfo& info) {
  return record("TrafficInfo", info.profile, info.version, info.speeds, info.closures, info.unmatched, info.updated,
                info.next_expiry);
}

py::object to_python(const TrafficReport& report) {
  return record("TrafficReport", report.version, report.applied, list_of(report.unmatched));
}

py::object to_python(const std::optional<Route>& route) { return route ? to_python(*route) : none(); }

py::object to_python(const std::optional<Trip>& trip) {
  return trip ? record("Trip", list_of(trip->order), trip->route) : none();
}

py::object to_python(const std::optional<Match>& match) {
  return match ? record("Match", list_of(match->matchings), list_of(match->tracepoints)) : none();
}

py::object to_python(const std::vector<NearestRoad>& roads) { return list_of(roads); }

py::object to_python(const std::vector<TileRoad>& roads) { return list_of(roads); }

py::object to_python(Table&& table) {
  const auto matrix = [&](std::vector<double>& cells) {
    return cells.empty() ? none() : array_of(std::move(cells), table.destinations.size());
  };
  std::vector<double> estimated;
  for (const auto& [row, column] : table.fallback_cells) {
    estimated.push_back(static_cast<double>(row));
    estimated.push_back(static_cast<double>(column));
  }
  return record("Table", matrix(table.durations_s), matrix(table.distances_m), columns_of(table.sources),
                columns_of(table.destinations), array_of(std::move(estimated), 2), table.stats);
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

void register_results(py::module_& module) {
  results_module = py::module_::import("waymark.results").release();
  error_class = py::object(py::module_::import("waymark._error").attr("Error")).release();
  numpy_asarray = py::object(py::module_::import("numpy").attr("asarray")).release();
  py::class_<Numbers>(module, "Numbers", py::buffer_protocol()).def_buffer(buffer_of);
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    const auto raise = [](const char* message, ErrorCode code, const std::vector<std::size_t>& points) {
      const py::object error = error_class(to_python(std::string_view(message)), name_of(code), list_of(points));
      PyErr_SetObject(error_class.ptr(), error.ptr());
    };
    try {
      std::rethrow_exception(std::move(thrown));  // NOLINT(performance-unnecessary-value-param): it is moved.
    } catch (const Error& error) {
      raise(error.what(), error.code(), error.points());
    } catch (const std::filesystem::filesystem_error& error) {
      raise(error.what(), ErrorCode::kIo, {});
    }
  });
}

}  // namespace python
}  // namespace waymark
