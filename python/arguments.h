#pragma once

#include <pybind11/pybind11.h>

#include <string>
#include <string_view>
#include <utility>

#include "waymark/build.h"
#include "waymark/router.h"

// From Python's values to requests.
namespace waymark {
inline namespace python {

namespace py = pybind11;

Error unsuitable(py::handle value, std::string_view expectation);

// Each throws an Error if the value does not suit.
void from_python(py::handle value, bool& flag);
void from_python(py::handle value, double& number);
void from_python(py::handle value, unsigned& number);
void from_python(py::handle value, std::uint64_t& number);
void from_python(py::handle value, std::string& text);
void from_python(py::handle value, std::filesystem::path& path);
void from_python(py::handle value, std::chrono::system_clock::time_point& time);  // From Unix seconds.
void from_python(py::handle value, std::vector<Coordinate>& places);              // From a dense array of doubles.
void from_python(py::handle value, Algorithm& algorithm);
void from_python(py::handle value, Approach& approach);
void from_python(py::handle value, Exclude& kind);
void from_python(py::handle value, FallbackCoordinate& coordinate);
void from_python(py::handle value, Measures& measures);
void from_python(py::handle value, Overview& overview);
void from_python(py::handle value, Snapping& snapping);
void from_python(py::handle value, Bearing& bearing);
void from_python(py::handle value, Polygon& polygon);
void from_python(py::handle value, Preset& preset);
void from_python(py::handle value, LiveSpeed& speed);

template <class T>
void from_python(py::handle value, std::vector<T>& items);

template <class T>
void from_python(py::handle value, std::optional<T>& optional) {
  if (!value.is_none()) from_python(value, optional.emplace());
}

template <class T>
void from_python(py::handle value, std::vector<T>& items) {
  if (py::isinstance<py::str>(value) || !py::isinstance<py::iterable>(value)) throw unsuitable(value, "a list");
  for (const py::handle item : value) from_python(item, items.emplace_back());
}

// A call's keyword arguments, under the names that its user wrote.
class Arguments {
 public:
  explicit Arguments(py::dict values) : values_(std::move(values)) {}

  // Leaves the field as it is if the argument is absent or None.
  template <class T>
  void read(const char* name, T& field) const {
    const py::handle value = PyDict_GetItemString(values_.ptr(), name);
    if (!value || value.is_none()) return;
    try {
      from_python(value, field);
    } catch (const Error& error) {
      throw Error(error.code(), std::string(name) + ": " + error.what());
    }
  }

  template <class T>
  T get(const char* name) const {
    T value{};
    read(name, value);
    return value;
  }

  Vehicle vehicle() const;

  // The coordinates, with their radiuses, bearings and approaches.
  std::vector<Point> points() const;

  // A request with the profile and the vehicle.
  template <class Request>
  Request request() const {
    return {.profile = get<std::string>("profile"), .vehicle = vehicle()};
  }

  // The same, with what its routes are to hold.
  template <class Request>
  Request request_for_routes() const {
    auto wanted = request<Request>();
    read("overview", wanted.overview);
    read("steps", wanted.steps);
    read("annotations", wanted.annotations);
    read("breakdown", wanted.breakdown);
    return wanted;
  }

  RouteRequest route_request() const;

 private:
  py::dict values_;
};

}  // namespace python
}  // namespace waymark
