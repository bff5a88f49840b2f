#pragma once

#include "python/records.h"
#include "waymark/router.h"

// From the answers to queries to the classes of waymark.results.
namespace waymark {
inline namespace python {

py::object to_python(Algorithm algorithm);
py::object to_python(const Contradiction& broken);
py::object to_python(const Flow& flow);
py::object to_python(const Isochrone& isochrone);
py::object to_python(const Match& match);
py::object to_python(const NearestRoad& road);
py::object to_python(const Route& route);
py::object to_python(const SearchStats& stats);
py::object to_python(const TileRoad& road);
py::object to_python(const Trip& trip);
py::object to_python(const Waypoint& point);

// These keep the memory that they are given, and make no object for a cell, a point or a route.
py::object columns_of(const std::vector<Waypoint>& waypoints);
py::object to_python(Table&& table);
py::object to_python(std::vector<std::optional<Route>>&& routes);

}  // namespace python
}  // namespace waymark
