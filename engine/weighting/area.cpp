#include "engine/weighting/area.h"

#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/geometries/segment.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/iterator/function_output_iterator.hpp>

#include "engine/base/polygons.h"

namespace waymark {
namespace {

using Corner = boost::geometry::model::point<double, 2, boost::geometry::cs::cartesian>;
using Rectangle = boost::geometry::model::box<Corner>;
using Side = std::pair<Coordinate, Coordinate>;
using SideTree = boost::geometry::index::rtree<std::pair<Rectangle, Side>, boost::geometry::index::linear<8>>;

Rectangle rectangle_between(Coordinate a, Coordinate b) {
  return {{std::min(a.lon, b.lon), std::min(a.lat, b.lat)}, {std::max(a.lon, b.lon), std::max(a.lat, b.lat)}};
}

// Positive if `c` lies to the left of the line from `a` to `b`.
double orientation(Coordinate a, Coordinate b, Coordinate c) {
  return (b.lon - a.lon) * (c.lat - a.lat) - (b.lat - a.lat) * (c.lon - a.lon);
}

}  // namespace

void merge_overlaps(Stretches& stretches) {
  std::ranges::sort(stretches);
  std::size_t kept = 0;
  for (const Stretch stretch : stretches) {
    if (kept > 0 && stretches[kept - 1].arc == stretch.arc && stretch.from <= stretches[kept - 1].to) {
      stretches[kept - 1].to = std::max(stretches[kept - 1].to, stretch.to);
    } else {
      stretches[kept++] = stretch;
    }
  }
  stretches.resize(kept);
}

struct Area::Sides : SideTree {
  using rtree::rtree;

  template <class Visit>
  void for_each_near(Coordinate a, Coordinate b, const Visit& visit) const {
    query(boost::geometry::index::intersects(rectangle_between(a, b)),
          boost::make_function_output_iterator(
              [&](const value_type& entry) { visit(entry.second.first, entry.second.second); }));
  }

  bool enclose(Coordinate place) const {
    bool inside = false;
    for_each_near(place, {INFINITY, place.lat}, [&](Coordinate a, Coordinate b) {
      if ((a.lat > place.lat) != (b.lat > place.lat) && (orientation(a, b, place) > 0) == (b.lat > a.lat))
        inside = !inside;
    });
    return inside;
  }

  // Where the line from `from` to `to` meets a side, as shares of its length.
  std::vector<double> crossings(Coordinate from, Coordinate to) const {
    std::vector<double> shares;
    for_each_near(from, to, [&](Coordinate a, Coordinate b) {
      const double before = orientation(a, b, from);
      const double after = orientation(a, b, to);
      if (before != after && before * after <= 0 && orientation(from, to, a) * orientation(from, to, b) <= 0)
        shares.push_back(before / (before - after));
    });
    std::ranges::sort(shares);
    return shares;
  }

  // Calls `visit(first, last)` with the shares between which the line is inside, and with each crossing alone.
  template <class Visit>
  void for_each_overlap(Coordinate from, Coordinate to, const Visit& visit) const {
    double first = 0;
    const auto test_up_to = [&](double last) {
      const double middle = (first + last) / 2;
      if (enclose({std::lerp(from.lon, to.lon, middle), std::lerp(from.lat, to.lat, middle)})) visit(first, last);
      first = last;
    };
    for (const double crossing : crossings(from, to)) {
      test_up_to(crossing);
      visit(crossing, crossing);
    }
    test_up_to(1);
  }
};

Area::Area(const Polygon& polygon) {
  std::vector<SideTree::value_type> sides;
  for_each_ring(polygon, [&](const std::vector<Coordinate>& ring) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Coordinate next = ring[(i + 1) % ring.size()];
      sides.emplace_back(rectangle_between(ring[i], next), Side(ring[i], next));
      south_west_ = {std::min(south_west_.lon, next.lon), std::min(south_west_.lat, next.lat)};
      north_east_ = {std::max(north_east_.lon, next.lon), std::max(north_east_.lat, next.lat)};
    }
  });
  sides_ = std::make_unique<Sides>(sides.begin(), sides.end());
}

Area::~Area() = default;

bool Area::holds(Coordinate place) const { return sides_->enclose(place); }

void Area::add_stretches(const Shapes& shapes, SegmentId segment, Stretches& stretches) const {
  const auto points = shapes.points_of(segment);
  const auto offsets = shapes.offsets_of(segment);
  for (std::size_t i = 1; i < points.size(); ++i) {
    const auto add = [&](double first, double last) {
      const auto offset = [&](double share) { return std::lerp(offsets[i - 1], offsets[i], share); };
      const auto from = std::min(static_cast<std::int32_t>(offset(first)), offsets[i] - 1);
      const auto to = std::max(static_cast<std::int32_t>(std::ceil(offset(last))), from + 1);
      stretches.push_back({forward_arc(segment), from, to, Stretch::kClosed});
      stretches.push_back({backward_arc(segment), offsets.back() - to, offsets.back() - from, Stretch::kClosed});
    };
    const Coordinate from = points[i - 1].degrees();
    const Coordinate to = points[i].degrees();
    // A piece that crosses the antimeridian is looked at from either side.
    const double jump = 360 * std::round((to.lon - from.lon) / 360);
    sides_->for_each_overlap(from, {to.lon - jump, to.lat}, add);
    if (jump != 0) sides_->for_each_overlap({from.lon + jump, from.lat}, to, add);
  }
}

}  // namespace waymark
