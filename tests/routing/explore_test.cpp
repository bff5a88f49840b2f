#include <gtest/gtest.h>

#include "engine/services/map_queries.h"
#include "tests/support/built_town.h"

namespace waymark::test {
namespace {

TEST(Explore, RecordsWhatARouteSettlesInOrderAndThinsItOutEvenly) {
  BuiltTown built(3, 14);
  std::size_t recorded = 0;
  for (int trip = 0; trip < 6; ++trip) {
    const std::vector<Point> points = built.points(built.random_stops(2));
    const Vehicle vehicle = trip % 2 == 0 ? Vehicle() : Vehicle{.avoid = {{{{0, 0}, {0, 1}, {1, 1}}}}};
    const Exploration all = explore(built.router, {.points = points, .vehicle = vehicle});
    const Exploration few = explore(built.router, {.points = points, .vehicle = vehicle, .most_visits = 5});
    EXPECT_FALSE(all.landmarks.empty());
    ASSERT_EQ(all.searches.size(), kAlgorithms.size());
    for (std::size_t i = 0; i < kAlgorithms.size(); ++i) {
      SCOPED_TRACE(std::to_string(trip) + std::string(to_string(kAlgorithms[i])));
      const auto& visits = all.searches[i].visits;
      recorded += visits.size();
      EXPECT_EQ(few.searches[i].visits.size(), std::min<std::size_t>(5, visits.size()));
      EXPECT_TRUE(visits.empty() || few.searches[i].visits.back().to == visits.back().to);
      if (const auto route = built.router.route({.points = points, .vehicle = vehicle, .algorithm = kAlgorithms[i]})) {
        EXPECT_EQ(all.searches[i].stats.settled, route->stats.settled);
      }
      EXPECT_TRUE(kAlgorithms[i] == Algorithm::kCh || visits.size() == all.searches[i].stats.settled);
      for (auto visit = visits.begin(); visit != visits.end(); ++visit) {
        EXPECT_TRUE(std::any_of(visits.begin(), visit + 1, [&](const SearchSpace::Visit& earlier) {
          return earlier.to == visit->from && earlier.is_backward == visit->is_backward;
        }));
      }
    }
  }
  EXPECT_GT(recorded, 500);
}

TEST(Explore, TheExtentSpansTheRoadsEvenAcrossTheAntimeridian) {
  for (const double lon : {8.0, 179.999}) {
    const SketchMap map({.picture = "a---b\n\n    c", .ways = {{"ab", ""}, {"bc", ""}}, .origin = {lon, 0}});
    const auto [south_west, north_east] = extent(map.router());
    EXPECT_NEAR(south_west.lon, lon, 1e-6);
    EXPECT_NEAR(north_east.lon - south_west.lon, 200 / kMetresPerDegree, 1e-6);
    EXPECT_NEAR(north_east.lat - south_west.lat, 200 / kMetresPerDegree, 1e-6);
  }
}

}  // namespace
}  // namespace waymark::test
