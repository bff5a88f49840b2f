#include "python/arguments.h"

#include <cstring>
#include <limits>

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

template <class Enum>
void choose(py::handle value, Enum& choice, std::initializer_list<std::pair<const char*, Enum>> words) {
  std::string listed;
  for (const auto& [word, meaning] : words) {
    if (py::isinstance<py::str>(value) && PyUnicode_CompareWithASCIIString(value.ptr(), word) == 0) {
      choice = meaning;
      return;
    }
    listed.append(listed.empty() ? "one of '" : ", '").append(word).append("'");
  }
  throw unsuitable(value, listed);
}

// Gives each point its own slot of the list.
template <class T>
void spread(const Arguments& arguments, const char* name, std::vector<Point>& points, std::optional<T> Point::*field) {
  const auto values = arguments.get<std::optional<std::vector<std::optional<T>>>>(name);
  if (!values) return;
  if (values->size() != points.size()) {
    throw Error(ErrorCode::kInvalidOptions, std::string(name) + ": there are " + std::to_string(values->size()) +
                                                " for " + std::to_string(points.size()) + " coordinates");
  }
  for (std::size_t i = 0; i < points.size(); ++i) points[i].*field = (*values)[i];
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

void from_python(py::handle value, std::vector<Coordinate>& places) {
  Py_buffer buffer;
  if (PyObject_GetBuffer(value.ptr(), &buffer, PyBUF_SIMPLE) != 0) throw py::error_already_set();
  const std::unique_ptr<Py_buffer, void (*)(Py_buffer*)> release(&buffer, PyBuffer_Release);
  places.resize(static_cast<std::size_t>(buffer.len) / sizeof(Coordinate));
  if (!places.empty()) std::memcpy(places.data(), buffer.buf, places.size() * sizeof(Coordinate));
}

void from_python(py::handle value, Algorithm& algorithm) {
  algorithm = parse_algorithm(cast_to<std::string>(value, "a string"));
}

void from_python(py::handle value, Approach& approach) {
  choose(value, approach,
         {{"unrestricted", Approach::kUnrestricted}, {"curb", Approach::kCurb}, {"opposite", Approach::kOpposite}});
}

void from_python(py::handle value, Exclude& kind) {
  choose(value, kind,
         {{"toll", Exclude::kToll},
          {"motorway", Exclude::kMotorway},
          {"ferry", Exclude::kFerry},
          {"tunnel", Exclude::kTunnel},
          {"unpaved", Exclude::kUnpaved}});
}

void from_python(py::handle value, FallbackCoordinate& coordinate) {
  choose(value, coordinate, {{"input", FallbackCoordinate::kInput}, {"snapped", FallbackCoordinate::kSnapped}});
}

void from_python(py::handle value, Measures& measures) {
  choose(
      value, measures,
      {{"duration", Measures::kDurations}, {"distance", Measures::kDistances}, {"duration,distance", Measures::kBoth}});
}

void from_python(py::handle value, Overview& overview) {
  if (value.ptr() == Py_False) {
    overview = Overview::kNone;
  } else {
    choose(value, overview,
           {{"false", Overview::kNone},
            {"simplified", Overview::kSimplified},
            {"full", Overview::kFull},
            {"by_legs", Overview::kByLegs}});
  }
}

void from_python(py::handle value, Snapping& snapping) {
  choose(value, snapping, {{"default", Snapping::kDefault}, {"any", Snapping::kAny}});
}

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
  arguments.read("approaches", preset.vehicle.approach);
}

// From (position, from, to, speed, expires), or for a way with its id and direction in place of the nodes.
void from_python(py::handle value, LiveSpeed& speed) {
  const auto row = value.cast<py::tuple>();
  from_python(row[0], speed.line);
  const auto id = cast_to<std::int64_t>(row[1], "an OSM id");
  if (py::isinstance<py::str>(row[2])) {
    Way way = {.id = id};
    choose(row[2], way.direction,
           {{"both", Way::Direction::kBoth},
            {"forward", Way::Direction::kForward},
            {"backward", Way::Direction::kBackward}});
    speed.road = way;
  } else {
    speed.road = NodePair{id, cast_to<std::int64_t>(row[2], "an OSM id")};
  }
  from_python(row[3], speed.speed_kmh);
  from_python(row[4], speed.expires);
}

Vehicle Arguments::vehicle() const {
  Vehicle vehicle;
  read("height", vehicle.height_m);
  read("width", vehicle.width_m);
  read("length", vehicle.length_m);
  read("weight", vehicle.weight_t);
  read("axle_load", vehicle.axle_load_t);
  read("hazmat", vehicle.hazmat);
  read("avoid", vehicle.avoid);
  for (const Exclude kind : get<std::vector<Exclude>>("exclude")) vehicle.exclude.insert(kind);
  return vehicle;
}

std::vector<Point> Arguments::points() const {
  const auto places = get<std::vector<Coordinate>>("coordinates");
  std::vector<Point> points(places.begin(), places.end());
  spread(*this, "radiuses", points, &Point::radius_m);
  spread(*this, "bearings", points, &Point::bearing);
  spread(*this, "approaches", points, &Point::approach);
  return points;
}

RouteRequest Arguments::route_request() const {
  auto wanted = request_for_routes<RouteRequest>();
  wanted.points = points();
  read("algorithm", wanted.algorithm);
  read("epsilon", wanted.epsilon);
  read("snapping", wanted.snapping);
  read("continue_straight", wanted.continue_straight);
  read("alternatives", wanted.alternatives);
  read("waypoints", wanted.waypoints);
  return wanted;
}

}  // namespace python
}  // namespace waymark
