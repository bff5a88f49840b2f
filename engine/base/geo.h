#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <utility>

#include "waymark/coordinate.h"

namespace waymark {

inline constexpr double kEarthRadiusM = 6'371'008.7714;
inline constexpr double kRadiansPerDegree = std::numbers::pi / 180;
inline constexpr double kMetresPerDegree = kEarthRadiusM * kRadiansPerDegree;

// A coordinate as OSM stores it, in units of 1e-7 degrees.
struct Location {
  static constexpr double kUnitsPerDegree = 1e7;

  std::int32_t lon;
  std::int32_t lat;

  static Location at(Coordinate place) {
    return {static_cast<std::int32_t>(std::lround(place.lon * kUnitsPerDegree)),
            static_cast<std::int32_t>(std::lround(place.lat * kUnitsPerDegree))};
  }

  Coordinate degrees() const { return {lon / kUnitsPerDegree, lat / kUnitsPerDegree}; }
  friend bool operator==(const Location&, const Location&) = default;
};

// Metres from the Earth's centre. Space has no antimeridian and no poles.
struct SpacePoint {
  double x;
  double y;
  double z;
};

// False for NaN.
inline bool is_on_earth(Coordinate place) { return std::abs(place.lon) <= 180 && std::abs(place.lat) <= 90; }

// Brings a longitude, or a difference of two, into [-180, 180].
constexpr double wrap_degrees(double degrees) {
  if (degrees > 180) return degrees - 360;
  return degrees < -180 ? degrees + 360 : degrees;
}

constexpr Coordinate between(Coordinate a, Coordinate b, double share) {
  return {wrap_degrees(a.lon + share * wrap_degrees(b.lon - a.lon)), a.lat + share * (b.lat - a.lat)};
}

// The plane that touches the Earth at one point, for finding what is nearest to that.
class Plane {
 public:
  struct Foot {
    double share;   // Of the way along its line.
    double square;  // Of its distance, in degrees of latitude.

    double metres() const { return std::sqrt(square) * kMetresPerDegree; }
  };

  explicit Plane(Coordinate point) : point_(point), east_scale_(std::cos(point.lat * kRadiansPerDegree)) {}

  // In metres to the east and to the north.
  std::array<double, 2> offset_to(Coordinate place) const {
    return {wrap_degrees(place.lon - point_.lon) * east_scale_ * kMetresPerDegree,
            (place.lat - point_.lat) * kMetresPerDegree};
  }

  double metres_to(Coordinate place) const {
    const auto [east, north] = offset_to(place);
    return std::sqrt(east * east + north * north);
  }

  // No Foot within so many metres on the sphere has a greater square. The plane errs by under 1% unless the way is long
  // or a pole is near.
  double square_within(double metres) const {
    if (metres > 10'000 || east_scale_ < 0.1) return INFINITY;
    const double degrees = (1.01 * metres + 0.01) / kMetresPerDegree;
    return degrees * degrees;
  }

  // The nearest place on the line from `a` to `b`, between two shares of it.
  Foot foot_on(Coordinate a, Coordinate b, double first = 0, double last = 1) const {
    const double x = wrap_degrees(a.lon - point_.lon) * east_scale_;
    const double y = a.lat - point_.lat;
    const double dx = wrap_degrees(b.lon - a.lon) * east_scale_;
    const double dy = b.lat - a.lat;
    const double length_square = dx * dx + dy * dy;
    const double share = std::clamp(length_square > 0 ? -(x * dx + y * dy) / length_square : 0, first, last);
    return {share, (x + share * dx) * (x + share * dx) + (y + share * dy) * (y + share * dy)};
  }

 private:
  Coordinate point_;
  double east_scale_;
};

SpacePoint to_space(Coordinate place);

// The straight line through the Earth, which no path on its surface beats.
inline double chord_m(const SpacePoint& a, const SpacePoint& b) {
  return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z));
}

// The south-west and north-east corners of a rectangle that holds all within `metres` of the place.
inline std::pair<Coordinate, Coordinate> box_around(Coordinate place, double metres) {
  const double north = metres / kMetresPerDegree;
  const double east = north / std::max(0.01, std::cos(place.lat * kRadiansPerDegree));
  return {{place.lon - east, place.lat - north}, {place.lon + east, place.lat + north}};
}

double great_circle_m(Coordinate a, Coordinate b);

// Clockwise from north, in [0, 360).
double bearing_degrees(Coordinate from, Coordinate to);

// The change from one heading to another, in [-180, 180]. Positive is to the right.
constexpr double turn_degrees(double heading_before, double heading_after) {
  return wrap_degrees(heading_after - heading_before);
}

// The position along a Hilbert curve over the globe. Sorting by it keeps neighbours close in memory.
std::uint64_t hilbert_key(Location place);

}  // namespace waymark
