#pragma once

#include "python/results.h"
#include "waymark/build.h"

// From what describes a dataset, its traffic and its algorithms to the classes of waymark/results/_reports.py.
namespace waymark {
inline namespace python {

py::object to_python(const BuildReport& report);
py::object to_python(const Comparison& comparison);
py::object to_python(const DatasetInfo& info);
py::object to_python(const EventReport& report);
py::object to_python(const LiveSpeed& speed);
py::object to_python(const TrafficInfo& info);
py::object to_python(const TrafficReport& report);

}  // namespace python
}  // namespace waymark
