#include <gmock/gmock.h>

#include <boost/geometry/algorithms/covered_by.hpp>
#include <boost/geometry/algorithms/is_valid.hpp>
#include <boost/geometry/geometries/geometries.hpp>
#include <boost/geometry/strategies/strategies.hpp>

#include "tests/support/built_town.h"

namespace waymark::test {
namespace {

namespace bg = boost::geometry;
using Place = bg::model::point<double, 2, bg::cs::cartesian>;
using Region = bg::model::multi_polygon<bg::model::polygon<Place, false>>;

Region valid_region(const Contour& contour) {
  Region region;
  for (const Polygon& polygon : contour.polygons) {
    auto& shape = region.emplace_back();
    for (const Coordinate corner : polygon.outline) shape.outer().emplace_back(corner.lon, corner.lat);
    for (const auto& hole : polygon.holes) {
      shape.inners().emplace_back();
      for (const Coordinate corner : hole) shape.inners().back().emplace_back(corner.lon, corner.lat);
    }
  }
  std::string fault;
  EXPECT_TRUE(bg::is_valid(region, fault)) << fault;
  return region;
}

bool holds(const Region& region, Coordinate place) { return bg::covered_by(Place(place.lon, place.lat), region); }

struct Tally {
  int inside = 0;
  int outside = 0;
  int wrongly_held = 0;
};

// The spots between corners lie some 100 m from any other road, so each is plainly in or out.
void check_against_table(const BuiltTown& built, IsochroneRequest request, Tally& tally) {
  TableRequest table = {
      .points = {request.point}, .vehicle = request.vehicle, .measures = Measures::kBoth, .snapping = Snapping::kAny};
  for (const RandomTown::Spot& spot : built.town.spots) {
    if (!spot.is_corner) table.points.emplace_back(spot.place);
  }
  (request.reverse ? table.destinations : table.sources) = {0};
  const Table exact = built.router.table(table);
  const std::vector<double>& cells = request.meters.empty() ? exact.durations_s : exact.distances_m;
  const double margin = request.meters.empty() ? 8 : 25;
  for (const Contour& contour : built.router.isochrone(request).contours) {
    const Region region = valid_region(contour);
    for (std::size_t i = 1; i < cells.size(); ++i) {
      const Waypoint& spot = (request.reverse ? exact.sources : exact.destinations)[i];
      if (spot.distance_m > 0.1 || (cells[i] > contour.limit && cells[i] < contour.limit + margin)) continue;
      const bool is_reached = cells[i] <= contour.limit;
      EXPECT_TRUE(!is_reached || holds(region, spot.location)) << "spot " << i << " at " << cells[i];
      ++(is_reached ? tally.inside : tally.outside);
      tally.wrongly_held += !is_reached && holds(region, spot.location) ? 1 : 0;
    }
  }
}

TEST(Isochrones, HoldExactlyTheRoadsThatTablesReach) {
  Tally tally;
  for (unsigned seed = 600; seed < 616; seed += kSeedStep) {
    SCOPED_TRACE(seed);
    BuiltTown built(seed, 9, true);
    if (seed % 3 == 0) built.router.update_traffic({.speeds = {{Way{1}, 0}, {Way{2}, 15}, {Way{3}, 120}}});
    IsochroneRequest request = {.point = built.points(built.random_stops(1))[0],
                                .vehicle = {.height_m = 1},
                                .reverse = seed % 2 == 0,
                                .snapping = Snapping::kAny};
    (seed % 4 < 2 ? request.seconds : request.meters) =
        seed % 4 < 2 ? std::vector{200.0, 90.0} : std::vector{700.0, 1900.0};
    check_against_table(built, request, tally);
  }
  EXPECT_GT(tally.inside, for_these_seeds(300));
  EXPECT_GT(tally.outside, for_these_seeds(1000));
  // Where routes from two sides meet, the value jumps, and a spot may lie within a square of that place.
  EXPECT_LE(tally.wrongly_held, tally.outside / 1000);
}

TEST(Isochrones, AContourIsTheSameAloneAsWithOthers) {
  BuiltTown built(7, 12);
  const Point origin = built.points(built.random_stops(1))[0];
  const auto first_of = [&](std::vector<double> seconds) {
    return built.router.isochrone({.point = origin, .seconds = std::move(seconds)})
        .contours.at(0)
        .polygons.at(0)
        .outline;
  };
  EXPECT_EQ(first_of({60}), first_of({60, 300, 1200}));
}

TEST(Isochrones, LeaveAHoleForWhatIsNotReachedAndCrossAFerry) {
  const SketchMap map({.picture = "a-------b-----------c-1-d\n\n   x-y\n\ne-------f",
                       .ways = {{"abfea", ""}, {"xy", ""}, {"bc", "route=ferry,duration=1"}, {"cd", ""}}});
  const Contour contour = map.router().isochrone({.point = map.at('a'), .seconds = {600}}).contours.at(0);
  ASSERT_EQ(contour.polygons.size(), 2);
  EXPECT_EQ(contour.polygons[0].holes.size(), 1);
  EXPECT_TRUE(holds(valid_region(contour), map.at('1')));
  EXPECT_FALSE(holds(valid_region(contour), map.at('x')));
  EXPECT_THAT(error_of(ErrorCode::kInvalidOptions, [&] { map.router().isochrone({.point = map.at('a')}); }),
              testing::HasSubstr("seconds or meters"));
}

}  // namespace
}  // namespace waymark::test
