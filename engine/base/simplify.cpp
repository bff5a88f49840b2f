#include "engine/base/simplify.h"

#include <boost/geometry/algorithms/simplify.hpp>
#include <boost/geometry/geometries/linestring.hpp>
#include <boost/geometry/geometries/register/point.hpp>
#include <boost/geometry/strategies/strategies.hpp>

namespace waymark {

struct NumberedPoint {
  double x;
  double y;
  std::size_t position;
};

}  // namespace waymark

BOOST_GEOMETRY_REGISTER_POINT_2D(waymark::NumberedPoint, double, boost::geometry::cs::cartesian, x, y)

namespace waymark {

std::vector<std::size_t> simplify(std::span<const PlanePoint> line, double tolerance) {
  boost::geometry::model::linestring<NumberedPoint> numbered;
  numbered.reserve(line.size());
  for (const auto& [x, y] : line) numbered.push_back({x, y, numbered.size()});
  decltype(numbered) kept;
  boost::geometry::simplify(numbered, kept, tolerance);
  std::vector<std::size_t> positions = {0};
  for (std::size_t i = 1; i + 1 < kept.size(); ++i) positions.push_back(kept[i].position);
  positions.push_back(line.size() - 1);
  return positions;
}

}  // namespace waymark
