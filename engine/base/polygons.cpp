#include "engine/base/polygons.h"

#include <fmt/format.h>

#include <set>

#include "engine/base/geo.h"
#include "engine/base/request_limits.h"
#include "waymark/error.h"

namespace waymark {
namespace {

void check_ring(std::span<const Coordinate> ring, std::size_t number, std::string_view purpose) {
  const auto refusal = [&](std::string_view cause) {
    return Error(ErrorCode::kInvalidValue, fmt::format("Area {} {} {}.", number, purpose, cause));
  };
  std::set<std::pair<double, double>> corners;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Coordinate corner = ring[i];
    if (!is_on_earth(corner))
      throw refusal(fmt::format("has the corner {},{}, which is no longitude,latitude", corner.lon, corner.lat));
    if (const double span = std::abs(corner.lon - ring[(i + 1) % ring.size()].lon); span > 180 && span < 360)
      throw refusal("has a side that spans more than 180 degrees; split it at the antimeridian");
    corners.emplace(corner.lon, corner.lat);
  }
  if (corners.size() < 3) throw refusal("needs at least three different corners in each ring");
}

}  // namespace

void check_polygons(std::span<const Polygon> polygons, std::string_view purpose) {
  std::size_t corners = 0;
  for (const Polygon& polygon : polygons) for_each_ring(polygon, [&](const auto& ring) { corners += ring.size(); });
  if (polygons.size() > kMostPolygons || corners > kMostCorners) {
    throw Error(ErrorCode::kTooBig,
                fmt::format("There are {} areas {}, with {} corners in all. The limits are {} and {}.", polygons.size(),
                            purpose, corners, kMostPolygons, kMostCorners));
  }
  for (std::size_t i = 0; i < polygons.size(); ++i)
    for_each_ring(polygons[i], [&](const auto& ring) { check_ring(ring, i, purpose); });
}

}  // namespace waymark
