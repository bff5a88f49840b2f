#pragma once

#include <pybind11/pybind11.h>

#include <string>
#include <string_view>
#include <utility>

#include "http/protocol/options.h"
#include "waymark/build.h"
#include "waymark/router.h"

// From Python's values to requests.
namespace waymark {
inline namespace python {

namespace py = pybind11;

Error unsuitable(py::handle value, std::string_view expectation);

struct Indices {
  std::vector<std::size_t> values;
};

// Each throws an Error if the value does not suit.
void from_python(py::handle value, bool& flag);
void from_python(py::handle value, double& number);
void from_python(py::handle value, unsigned& number);
void from_python(py::handle value, std::uint64_t& number);
void from_python(py::handle value, std::string& text);
void from_python(py::handle value, std::filesystem::path& path);
void from_python(py::handle value, std::chrono::system_clock::time_point& time);  // From Unix seconds.
void from_python(py::handle value, std::vector<Coordinate>& places);              // From a dense array of doubles.
void from_python(py::handle value, Indices& indices);  // From a dense array of 64-bit integers.
void from_python(py::handle value, Bearing& bearing);
void from_python(py::handle value, Polygon& polygon);
void from_python(py::handle value, std::map<std::string, double>& factors);
void from_python(py::handle value, AreaFactor& weighted);
void from_python(py::handle value, Preset& preset);
void from_python(py::handle value, Zone& zone);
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
    with(name, [&](py::handle value) { from_python(value, field); });
  }

  template <class T>
  T get(const char* name) const {
    T value{};
    read(name, value);
    return value;
  }

  // With the profile, the coordinates, and all that the table of options has for its service.
  template <class Request>
  Request request() const {
    http::Call<Request> call;
    if constexpr (requires { call.request.profile; }) read("profile", call.request.profile);
    const auto places = get<std::vector<Coordinate>>("coordinates");
    std::vector<Point> points(places.begin(), places.end());
    apply_options(&call, points);
    if constexpr (requires { call.request.point; }) call.request.point = points.at(0);
    if constexpr (requires { call.request.destination; }) call.request.destination = points.at(0);
    if constexpr (requires { call.request.points; }) call.request.points = std::move(points);
    return std::move(call.request);
  }

 private:
  // Calls `use` with the argument, if there is one, and names it in any error.
  void with(const std::string& name, const std::function<void(py::handle)>& use) const;
  void apply_options(http::AnyCall call, std::span<Point> points) const;

  py::dict values_;
};

}  // namespace python
}  // namespace waymark
