#include "engine/base/geo.h"

#include <algorithm>

namespace waymark {

SpacePoint to_space(Coordinate place) {
  const double lon = place.lon * kRadiansPerDegree;
  const double lat = place.lat * kRadiansPerDegree;
  const double from_axis = kEarthRadiusM * std::cos(lat);
  return {from_axis * std::cos(lon), from_axis * std::sin(lon), kEarthRadiusM * std::sin(lat)};
}

double great_circle_m(Coordinate a, Coordinate b) {
  const double north = std::sin((b.lat - a.lat) * kRadiansPerDegree / 2);
  const double east = std::sin((b.lon - a.lon) * kRadiansPerDegree / 2);
  const double haversine =
      north * north + std::cos(a.lat * kRadiansPerDegree) * std::cos(b.lat * kRadiansPerDegree) * east * east;
  return 2 * kEarthRadiusM * std::asin(std::min(1.0, std::sqrt(haversine)));
}

double bearing_degrees(Coordinate from, Coordinate to) {
  const double east = wrap_degrees(to.lon - from.lon) * std::cos((from.lat + to.lat) / 2 * kRadiansPerDegree);
  const double degrees = std::atan2(east, to.lat - from.lat) / kRadiansPerDegree;
  return degrees < 0 ? degrees + 360 : degrees;
}

std::uint64_t hilbert_key(Location place) {
  constexpr int kFinestBit = 10;  // Cells of about 10 m.
  auto x = static_cast<std::uint32_t>(place.lon) ^ 0x8000'0000U;
  auto y = static_cast<std::uint32_t>(place.lat) ^ 0x8000'0000U;
  std::uint64_t key = 0;
  for (int bit = 31; bit >= kFinestBit; --bit) {
    const std::uint32_t east = (x >> bit) & 1U;
    const std::uint32_t north = (y >> bit) & 1U;
    key = (key << 2U) | ((3 * east) ^ north);
    // The southern quadrants hold the curve transposed, and the south-eastern one mirrored too.
    const std::uint32_t mirror = 0U - (east & ~north);
    const std::uint32_t transpose = (x ^ y) & (north - 1);
    x ^= mirror ^ transpose;
    y ^= mirror ^ transpose;
  }
  return key;
}

}  // namespace waymark
