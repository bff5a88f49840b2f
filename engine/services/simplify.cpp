#include "engine/services/simplify.h"

#include <boost/geometry/algorithms/distance.hpp>
#include <boost/geometry/algorithms/envelope.hpp>
#include <boost/geometry/algorithms/simplify.hpp>
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/linestring.hpp>
#include <boost/geometry/geometries/register/point.hpp>
#include <boost/geometry/strategies/strategies.hpp>

#include "engine/base/geo.h"

namespace waymark {

// A point of the line, flattened.
struct ScreenPoint {
  double x;
  double y;
  std::size_t position;
};

}  // namespace waymark

BOOST_GEOMETRY_REGISTER_POINT_2D(waymark::ScreenPoint, double, boost::geometry::cs::cartesian, x, y)

namespace waymark {

std::vector<Coordinate> simplify_for_overview(std::span<const Coordinate> line, std::span<const std::size_t> fixed) {
  namespace bg = boost::geometry;
  using ScreenLine = bg::model::linestring<ScreenPoint>;
  constexpr double kToleranceOfDiagonal = 1.0 / 400;

  const double east_scale = std::cos(line.front().lat * kRadiansPerDegree);
  ScreenLine screen;
  screen.reserve(line.size());
  for (const Coordinate& place : line) {
    screen.push_back({wrap_degrees(place.lon - line.front().lon) * east_scale, place.lat, screen.size()});
  }
  const auto bounds = bg::return_envelope<bg::model::box<ScreenPoint>>(screen);
  const double tolerance = bg::distance(bounds.min_corner(), bounds.max_corner()) * kToleranceOfDiagonal;

  std::vector<Coordinate> result = {line.front()};
  for (std::size_t i = 1; i < fixed.size(); ++i) {
    ScreenLine kept;
    bg::simplify(ScreenLine(&screen[fixed[i - 1]], &screen[fixed[i]] + 1), kept, tolerance);
    for (std::size_t k = 1; k + 1 < kept.size(); ++k) result.push_back(line[kept[k].position]);
    result.push_back(line[fixed[i]]);
  }
  return result;
}

}  // namespace waymark
