#pragma once

#include <pybind11/pybind11.h>

#include <optional>
#include <vector>

#include "waymark/build.h"
#include "waymark/router.h"

// From results to the classes of waymark/results.py. The namespace is inline so that templates find later overloads.
namespace waymark {
inline namespace python {

namespace py = pybind11;

// Once, before any of the rest. From then on an Error reaches Python as a waymark.Error.
void register_results(py::module_& module);

py::object to_python(std::string_view text);  // What is not UTF-8 becomes U+FFFD.
py::object to_python(const BuildReport& report);
py::object to_python(const Comparison& comparison);
py::object to_python(const DatasetInfo& info);
py::object to_python(const Isochrone& isochrone);
py::object to_python(const std::optional<Match>& match);
py::object to_python(const std::optional<Route>& route);
py::object to_python(const std::optional<Trip>& trip);
py::object to_python(const std::vector<NearestRoad>& roads);
py::object to_python(const std::vector<TileRoad>& roads);
py::object to_python(const TrafficInfo& info);
py::object to_python(const TrafficReport& report);

// These keep the memory that they are given, and make no object for a cell, a point or a route.
py::object to_python(Table&& table);
py::object to_python(std::vector<std::optional<Route>>&& routes);

}  // namespace python
}  // namespace waymark
