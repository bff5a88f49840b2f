#include "tests/support/built_town.h"

#include <gmock/gmock.h>

namespace waymark::test {
namespace {

constexpr const char* kCarWithTollClasses = "name='car'\nextends='car'\ntolls.by_weight={hgv=3.5,N3=12}";

RandomTown make_town(unsigned seed, int side, bool with_limits) {
  RandomTown town(seed, side);
  if (with_limits) town.add_limits_and_tolls();
  return town;
}

}  // namespace

BuiltTown::BuiltTown(unsigned seed, int side, bool with_limits)
    : BuiltTown(make_town(seed, side, with_limits), 1 + seed % 9) {}

BuiltTown::BuiltTown(RandomTown plan, unsigned landmarks)
    : town(std::move(plan)),
      report(build_in(scratch, {scratch.write("town.osm", town.xml())},
                      {.profiles = {scratch.write("car.toml", kCarWithTollClasses).string()},
                       .landmarks = landmarks,
                       .timezone = "UTC",
                       .speeds = town.speeds_csv().empty() ? "" : scratch.write("speeds.csv", town.speeds_csv())})),
      router(scratch / "dataset") {}

std::vector<int> BuiltTown::random_stops(std::size_t count) {
  std::vector<int> stops = {town.random_spot()};
  while (stops.size() < count) {
    if (const int stop = town.random_spot(); stop != stops.back()) stops.push_back(stop);
  }
  return stops;
}

std::vector<Point> BuiltTown::points(const std::vector<int>& stops) const {
  std::vector<Point> result;
  result.reserve(stops.size());
  for (const int stop : stops) result.emplace_back(town.spots[stop].place);
  return result;
}

void check_table_against_routes(const Router& router, const std::vector<Point>& points, const Vehicle& vehicle,
                                const Timing& timing) {
  const Table all = router.table(
      {.points = points, .vehicle = vehicle, .measures = Measures::kBoth | Measures::kTollDistances, .timing = timing});
  std::vector<double> durations;
  std::vector<double> distances;
  std::vector<double> toll_distances;
  for (const Point& from : points) {
    for (const Point& to : points) {
      const Route route = router
                              .route({.points = {from, to},
                                      .vehicle = vehicle,
                                      .overview = Overview::kNone,
                                      .breakdown = true,
                                      .timing = timing})
                              .value_or(Route{INFINITY, INFINITY});
      durations.push_back(route.duration_s);
      distances.push_back(route.distance_m);
      toll_distances.push_back(route.breakdown ? route.breakdown->toll_m : route.distance_m);
    }
  }
  EXPECT_EQ(all.durations_s, durations);
  EXPECT_EQ(all.distances_m, distances);
  EXPECT_THAT(all.toll_distances_m, testing::Pointwise(testing::DoubleNear(1e-6), toll_distances));
  EXPECT_EQ(router.table({.points = points, .vehicle = vehicle, .timing = timing}).durations_s, durations);
}

}  // namespace waymark::test
