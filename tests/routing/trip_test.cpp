#include <gmock/gmock.h>

#include <numeric>
#include <random>

#include "engine/tour/tour.h"
#include "tests/support/sketch.h"

namespace waymark::test {
namespace {

// Distances in a plane, and up to half as much again in each direction.
TourCosts random_costs(unsigned seed, std::size_t size) {
  std::mt19937 random(seed);
  std::vector<std::pair<double, double>> places(size);
  for (auto& place : places) place = {random() % 1000, random() % 1000};
  TourCosts costs = {size, {}};
  for (const auto& [x, y] : places) {
    for (const auto& [to_x, to_y] : places)
      costs.cells.push_back(std::llround(std::hypot(x - to_x, y - to_y) * static_cast<double>(100 + random() % 50)));
  }
  return costs;
}

std::int64_t length_of(const Tour& tour, const TourCosts& costs) {
  EXPECT_EQ(std::set(tour.begin(), tour.end()).size(), costs.size);
  std::int64_t length = 0;
  for (std::size_t i = 0; i < tour.size(); ++i) length += costs(tour[i], tour[(i + 1) % tour.size()]);
  return length;
}

TEST(Tours, TheExactOneBeatsEveryOrderAndTheSearchComesClose) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    const TourCosts small = random_costs(seed, 2 + seed % 6);
    Tour order(small.size);
    std::iota(order.begin(), order.end(), 0);
    std::int64_t least = length_of(order, small);
    while (std::next_permutation(order.begin() + 1, order.end())) least = std::min(least, length_of(order, small));
    EXPECT_EQ(length_of(exact_tour(small), small), least);

    const TourCosts larger = random_costs(seed, 14);
    EXPECT_LE(length_of(good_tour(larger), larger), length_of(exact_tour(larger), larger) * 102 / 100);
  }
}

TEST(Trips, TakeEveryCombinationOfEnds) {
  const SketchMap map({.picture = "a-b-c-d-e\n\n\nx-y", .ways = {{"abcde", ""}, {"xy", ""}}});
  const auto order = [&](const std::string& names, bool roundtrip, bool first, bool last) {
    const Trip trip = required(map.router().trip(
        {.points = map.points(names), .roundtrip = roundtrip, .starts_at_first = first, .ends_at_last = last}));
    EXPECT_EQ(trip.route.legs.size(), names.size() - (roundtrip ? 0 : 1));
    std::string visited;
    for (const std::size_t point : trip.order) visited += names[point];
    return visited;
  };
  EXPECT_THAT(order("bead", false, false, false), testing::AnyOf("abde", "edba"));
  EXPECT_EQ(order("bead", false, true, false), "bade");
  EXPECT_EQ(order("ebad", false, false, true), "abed");
  EXPECT_EQ(order("beac", false, true, true), "baec");
  EXPECT_EQ(order("beac", true, true, true), "baec");
  EXPECT_EQ(order("beac", true, false, false).front(), 'b');
  EXPECT_EQ(order("beac", true, false, true).front(), 'c');
  EXPECT_FALSE(map.router().trip({.points = map.points("abx")}));
}

TEST(Trips, ManyStopsFollowAOneWayRing) {
  const SketchMap map({.picture = "a-------b\n\nd-------c", .ways = {{"abcda", "oneway=yes"}}});
  std::vector<Point> points;
  points.reserve(120);
  for (int i = 0; i < 120; ++i)
    points.emplace_back(std::lerp(map.at('a').lon, map.at('b').lon, (i * 37 % 120 + 1) / 122.0),
                        map.at(i % 3 == 0 ? 'a' : 'd').lat);
  EXPECT_NEAR(required(map.router().trip({.points = points})).route.distance_m, 1200, 1);
  const Trip open = required(
      map.router().trip({.points = points, .roundtrip = false, .starts_at_first = true, .ends_at_last = true}));
  EXPECT_EQ(std::tuple(open.order.front(), open.order.back()), std::tuple(0, 119));
}

}  // namespace
}  // namespace waymark::test
