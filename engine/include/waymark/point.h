#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "waymark/coordinate.h"
#include "waymark/time.h"
#include "waymark/vehicle.h"

namespace waymark {

// Admits headings within `range` (0 to 180) of `degrees` (0 to 360, clockwise from north).
struct Bearing {
  double degrees = 0;
  double range = 180;
};

// A place in a request, and the roads that it may snap to.
struct Point {
  Point() = default;
  Point(Coordinate place) : location(place) {}  // NOLINT(google-explicit-constructor): a coordinate is a point.
  Point(double lon, double lat) : location{lon, lat} {}

  Coordinate location;
  std::optional<double> radius_m;  // Absent: its preset's, or else unlimited.
  std::optional<Bearing> bearing;
  std::optional<Approach> approach;
  std::string street;    // A road of this name or number is preferred to nearer ones, if one is close by.
  double service_s = 0;  // How long a route or a trip with a time stays there, up to two days.
};

// Where a point met the road.
struct Waypoint {
  Coordinate location;
  double distance_m = 0;  // From the requested point.
  std::string name;
};

struct NearestRequest {
  std::string profile{};  // Empty: the dataset's first.
  Point point{};
  Vehicle vehicle{};
  std::size_t count = 1;
  Snapping snapping = Snapping::kDefault;
  Timing timing{};
};

struct NearestRoad {
  Waypoint waypoint;
  std::array<std::int64_t, 2> nodes{};  // The OSM nodes on either side.
};

}  // namespace waymark
