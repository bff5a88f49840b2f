#include "python/records.h"

#include "python/threads.h"

namespace waymark {
inline namespace python {
namespace {

// Never released: they may be needed for as long as the interpreter runs.
py::handle results_module;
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

}  // namespace

void register_records(py::module_& module) {
  results_module = py::module_::import("waymark.results").release();
  numpy_asarray = py::object(py::module_::import("numpy").attr("asarray")).release();
  py::class_<Numbers>(module, "Numbers", py::buffer_protocol()).def_buffer(buffer_of);
}

py::object array_of(std::vector<double> values, std::size_t columns) {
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

py::object to_python(std::string_view text) {
  PyObject* const result = PyUnicode_DecodeUTF8(text.data(), static_cast<py::ssize_t>(text.size()), "replace");
  if (result == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(result);
}

py::object to_python(const std::string& text) { return to_python(std::string_view(text)); }

py::object to_python(const Time& time) {
  return py::module_::import("datetime").attr("datetime").attr("fromisoformat")(to_string(time));
}

py::object to_python(Coordinate place) { return py::make_tuple(place.lon, place.lat); }

py::object to_python(std::chrono::system_clock::time_point time) {
  const py::module_ datetime = py::module_::import("datetime");
  const double seconds = std::chrono::duration<double>(time.time_since_epoch()).count();
  return datetime.attr("datetime").attr("fromtimestamp")(seconds, datetime.attr("UTC"));
}

py::object construct(const char* name, std::initializer_list<py::object> fields) {
  const py::tuple values(fields.size());
  for (py::ssize_t i = 0; const py::object& field : fields) PyTuple_SetItem(values.ptr(), i++, field.inc_ref().ptr());
  PyObject* const result = or_sleep_at_exit(PyObject_CallObject, results_module.attr(name).ptr(), values.ptr());
  if (result == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(result);
}

}  // namespace python
}  // namespace waymark
