#include "python/arguments.h"

#include <cstring>
#include <limits>

#include "python/keyword_value.h"

namespace waymark {
inline namespace python {
namespace {

constexpr std::size_t kLongestQuote = 60;
constexpr double kLatestUnixSeconds = 9e9;  // The clock's nanoseconds overflow soon after.

template <class T>
T cast_to(py::handle value, std::string_view expectation) {
  try {
    return value.cast<T>();
  } catch (const py::cast_error&) {
    throw unsuitable(value, expectation);
  }
}

std::uint64_t whole_number(py::handle value, std::uint64_t most) {
  // A mask of booleans must not pass for indices, nor a fraction be cut off.
  if (PyBool_Check(value.ptr()) == 0) {
    const auto index = py::reinterpret_steal<py::object>(PyNumber_Index(value.ptr()));
    const std::uint64_t number = index ? PyLong_AsUnsignedLongLong(index.ptr()) : 0;
    if (PyErr_Occurred() == nullptr && number <= most) return number;
    PyErr_Clear();
  }
  throw unsuitable(value, "an integer from 0 to " + std::to_string(most));
}

template <class T>
void copy_buffer(py::handle value, std::vector<T>& items) {
  Py_buffer buffer;
  if (PyObject_GetBuffer(value.ptr(), &buffer, PyBUF_SIMPLE) != 0) throw py::error_already_set();
  const std::unique_ptr<Py_buffer, void (*)(Py_buffer*)> release(&buffer, PyBuffer_Release);
  items.resize(static_cast<std::size_t>(buffer.len) / sizeof(T));
  if (!items.empty()) std::memcpy(items.data(), buffer.buf, items.size() * sizeof(T));
}

}  // namespace

Error unsuitable(py::handle value, std::string_view expectation) {
  const auto quote = py::reinterpret_steal<py::str>(PyObject_ASCII(value.ptr()));
  if (!quote) throw py::error_already_set();
  return {ErrorCode::kInvalidOptions,
          "expected " + std::string(expectation) + ", not " + std::string(quote).substr(0, kLongestQuote)};
}

void from_python(py::handle value, bool& flag) { flag = cast_to<bool>(value, "True or False"); }

void from_python(py::handle value, double& number) { number = cast_to<double>(value, "a number"); }

void from_python(py::handle value, unsigned& number) {
  number = static_cast<unsigned>(whole_number(value, std::numeric_limits<unsigned>::max()));
}

void from_python(py::handle value, std::uint64_t& number) { number = whole_number(value, UINT64_MAX); }

void from_python(py::handle value, std::string& text) { text = cast_to<std::string>(value, "a string"); }

void from_python(py::handle value, std::filesystem::path& path) {
  PyObject* encoded = nullptr;
  if (PyUnicode_FSConverter(value.ptr(), &encoded) == 0) {
    PyErr_Clear();
    throw unsuitable(value, "a path");
  }
  path = std::string(py::reinterpret_steal<py::bytes>(encoded));
}

void from_python(py::handle value, std::chrono::system_clock::time_point& time) {
  const auto seconds = cast_to<double>(value, "a time");
  const bool is_in_range = seconds >= 0 && seconds < kLatestUnixSeconds;
  if (!is_in_range) throw unsuitable(value, "a time from 1970 to 2250, in Unix seconds");
  time = std::chrono::system_clock::time_point(
      std::chrono::duration_cast<std::chrono::system_clock::duration>(std::chrono::duration<double>(seconds)));
}

void from_python(py::handle value, std::vector<Coordinate>& places) { copy_buffer(value, places); }

void from_python(py::handle value, Indices& indices) { copy_buffer(value, indices.values); }

void from_python(py::handle value, Bearing& bearing) {
  std::vector<double> numbers;
  from_python(value, numbers);
  if (numbers.size() != 2) throw unsuitable(value, "(degrees, range)");
  bearing = {numbers[0], numbers[1]};
}

// From its rings, of which there is at least one.
void from_python(py::handle value, Polygon& polygon) {
  from_python(value, polygon.holes);
  polygon.outline = std::move(polygon.holes.at(0));
  polygon.holes.erase(polygon.holes.begin());
}

void from_python(py::handle value, Preset& preset) {
  const Arguments arguments(value.cast<py::dict>());
  preset = arguments.request<Preset>();
  arguments.read("name", preset.name);
}

void from_python(py::handle value, Zone& zone) {
  const Arguments arguments(value.cast<py::dict>());
  zone = arguments.request<Zone>();
  arguments.read("name", zone.name);
}

void from_python(py::handle value, std::map<std::string, double>& factors) {
  if (!py::hasattr(value, "items")) throw unsuitable(value, "a mapping such as {'residential': 1.5}");
  for (const auto& [road, factor] : py::dict(py::reinterpret_borrow<py::object>(value)))
    from_python(factor, factors[cast_to<std::string>(road, "a string")]);
}

// From (polygons, factor).
void from_python(py::handle value, AreaFactor& weighted) {
  const auto pair = value.cast<py::tuple>();
  from_python(pair[0], weighted.area);
  from_python(pair[1], weighted.factor);
}

// From (position, from, to, speed, expires), or for a way with its id and direction in place of the nodes.
void from_python(py::handle value, LiveSpeed& speed) {
  const auto row = value.cast<py::tuple>();
  from_python(row[0], speed.line);
  const auto id = cast_to<std::int64_t>(row[1], "an OSM id");
  if (py::isinstance<py::str>(row[2])) {
    constexpr auto kDirections = std::to_array<std::string_view>({"both", "forward", "backward"});  // As in the enum.
    speed.road = Way{id, static_cast<Way::Direction>(KeywordValue("direction", row[2]).position_in(kDirections))};
  } else {
    speed.road = NodePair{id, cast_to<std::int64_t>(row[2], "an OSM id")};
  }
  from_python(row[3], speed.speed_kmh);
  from_python(row[4], speed.expires);
}

void Arguments::with(const std::string& name, const std::function<void(py::handle)>& use) const {
  const py::handle value = PyDict_GetItemString(values_.ptr(), name.c_str());
  if (!value || value.is_none()) return;
  try {
    use(value);
  } catch (const Error& error) {
    throw Error(error.code(), name + ": " + error.what());
  }
}

void Arguments::apply_options(http::AnyCall call, std::span<Point> points) const {
  for (const http::Option& option : http::all_options()) {
    if (!option.is_in_python || !option.serves(http::service_of(call))) continue;
    with(std::string(option.name),
         [&](py::handle value) { option.apply(KeywordValue(option.name, value), call, points); });
  }
}

}  // namespace python
}  // namespace waymark
