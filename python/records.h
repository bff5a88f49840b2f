#pragma once

#include <pybind11/pybind11.h>

#include <array>
#include <chrono>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "waymark/coordinate.h"
#include "waymark/time.h"

// From plain values to Python's. The namespace is inline so that the templates find later overloads.
namespace waymark {
inline namespace python {

namespace py = pybind11;

// Once, before any of the rest.
void register_records(py::module_& module);

// A NumPy array on the memory of `values`. Without columns, it has one dimension.
py::object array_of(std::vector<double> values, std::size_t columns = 0);
py::object array_of(const std::vector<Coordinate>& places);

py::object to_python(std::string_view text);  // What is not UTF-8 becomes U+FFFD.
py::object to_python(const std::string& text);
py::object to_python(Coordinate place);
py::object to_python(const Time& time);
py::object to_python(std::chrono::system_clock::time_point time);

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
  return value ? to_python(*value) : py::none();
}

template <class T>
py::object to_python(const std::vector<T>& items) {
  py::list list;
  for (const T& item : items) list.append(to_python(item));
  return list;
}

py::object construct(const char* name, std::initializer_list<py::object> fields);

// An object of a class of waymark.results. The fields are in the order of the class's.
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

}  // namespace python
}  // namespace waymark
