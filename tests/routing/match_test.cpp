#include <gmock/gmock.h>

#include <random>
#include <set>

#include "tests/support/sketch.h"

namespace waymark::test {
namespace {

using NodePairs = std::set<std::pair<std::int64_t, std::int64_t>>;

NodePairs pairs_of(const Route& route) {
  NodePairs pairs;
  for (const Leg& leg : route.legs) {
    for (const Piece& piece : leg.pieces) {
      if (piece.distance_m > 0) pairs.emplace(piece.from_node, piece.to_node);
    }
  }
  return pairs;
}

class Matching : public testing::Test {
 protected:
  Point noisy(Coordinate place, double deviation_m) {
    std::normal_distribution<double> error(0, deviation_m / kMetresPerDegree);
    Point point(place.lon + error(random) / std::cos(place.lat * M_PI / 180), place.lat + error(random));
    point.radius_m = deviation_m;
    return point;
  }

  std::vector<Point> record(const Route& route, double spacing_m, double deviation_m) {
    std::vector<Point> points;
    double ahead = 0;
    for (std::size_t i = 0; i + 1 < route.geometry.size(); ++i) {
      const double metres = route.legs[0].pieces[i].distance_m;
      for (; ahead < metres; ahead += spacing_m) {
        const auto& [from, to] = std::tie(route.geometry[i], route.geometry[i + 1]);
        points.push_back(noisy(
            {std::lerp(from.lon, to.lon, ahead / metres), std::lerp(from.lat, to.lat, ahead / metres)}, deviation_m));
      }
      ahead -= metres;
    }
    points.push_back(noisy(route.geometry.back(), deviation_m));
    return points;
  }

  Match match(const std::string& names, MatchRequest request = {}) const {
    request.points = map.points(names);
    return required(map.router().match(request));
  }

  std::mt19937 random{1};
  SketchMap map{{.picture = "a-1-2-b-3-4-c\n      5\n      d\n\n\n\n  9\n\n\n\nx-7-8-y",
                 .ways = {{"abc", ""}, {"bd", ""}, {"xy", ""}}}};
};

TEST_F(Matching, RecoversNoisyDrivesThroughTheSample) {
  const Scratch scratch;
  const auto [west, east] = build_in(scratch, {sample_map()}, {.landmarks = 0}).dataset.profiles[0].example_trip;
  const Router router(scratch / "dataset");
  std::size_t shared = 0;
  std::size_t all = 0;
  for (int trip = 0; trip < 20; ++trip) {
    const auto truth = router.route(
        {.points = {noisy(trip % 2 == 0 ? west : east, 100).location, noisy(trip % 2 == 0 ? east : west, 100).location},
         .annotations = true});
    if (!truth) continue;
    const Match found =
        required(router.match({.points = record(*truth, trip < 16 ? 80 : 10, 8), .steps = true, .annotations = true}));
    ASSERT_EQ(found.matchings.size(), 1);
    EXPECT_GT(found.matchings[0].confidence, 0.7);
    NodePairs either = pairs_of(*truth);
    for (const auto& pair : pairs_of(found.matchings[0].route)) shared += either.insert(pair).second ? 0 : 1;
    all += either.size();
  }
  EXPECT_GT(all, 1000);
  EXPECT_GT(static_cast<double>(shared), 0.9 * static_cast<double>(all));
}

// The middle point lies by the opposite carriageway, among more than eight short pieces of road.
TEST_F(Matching, ACrowdedJunctionDoesNotHideTheRightCarriageway) {
  const Scratch scratch;
  build_in(scratch, {sample_map()}, {.landmarks = 0});
  std::vector<Point> points = {{24.942779, 60.170527},
                               {24.941463, 60.170492},
                               {24.940166, 60.170313},
                               {24.939551, 60.170991},
                               {24.938068, 60.170938}};
  for (Point& point : points) point.radius_m = 8;
  EXPECT_NEAR(required(Router(scratch / "dataset").match({.points = points})).matchings.at(0).route.distance_m, 320,
              30);
}

TEST_F(Matching, AParkedVehiclesJitterMakesNoUturn) {
  for (const char spot : {'2', 'b'}) {
    std::vector<Point> points = map.points("a1");
    for (int i = 0; i < 1000; ++i) points.push_back(noisy(map.at(spot), 8));
    for (const Point& point : map.points("34c")) points.push_back(point);
    const Match found = required(map.router().match({.points = points, .steps = true}));
    ASSERT_EQ(found.matchings.size(), 1);
    EXPECT_NEAR(found.matchings[0].route.distance_m, 600, 1) << spot;
    EXPECT_GT(found.matchings[0].route.legs.size(), 990);
    EXPECT_LT(required(map.router().match({.points = points, .tidy = true})).matchings[0].route.legs.size(), 50);
  }
}

TEST_F(Matching, JitterBeyondTheStatedRadiusAddsNoDrive) {
  std::vector<Point> points = map.points("a1");
  for (int i = 0; i < 1000; ++i) points.emplace_back(noisy(map.at('b'), 10).location);
  for (const Point& point : map.points("34c")) points.push_back(point);
  EXPECT_NEAR(required(map.router().match({.points = points})).matchings[0].route.distance_m, 600, 1);
}

TEST_F(Matching, OnePointThatJumpsOntoASideStreetIsDropped) {
  std::vector<Point> points = record(map.route("ac", {.annotations = true}), 10, 1);
  points[30] = Point(map.at('5'));
  const Match found = required(map.router().match({.points = points}));
  EXPECT_NEAR(found.matchings[0].route.distance_m, 600, 5);
  EXPECT_FALSE(found.tracepoints[30]);
}

TEST_F(Matching, FollowsARealUturnAndLongHops) {
  EXPECT_NEAR(match("a12321").matchings[0].route.distance_m, 700, 1);
  const SketchMap wide({.picture = "a" + std::string(40, '-') + "b\n\n\n\n" + std::string(41, ' ') + "c",
                        .ways = {{"ab", ""}, {"bc", ""}}});
  EXPECT_NEAR(required(wide.router().match({.points = wide.points("ac")})).matchings[0].route.distance_m, 2450, 2);
}

TEST_F(Matching, DropsOutliersAndSplitsWhereNoRoadJoins) {
  const Match found = match("19273478");
  ASSERT_EQ(found.matchings.size(), 2);
  std::vector<int> matchings;
  matchings.reserve(found.tracepoints.size());
  for (const auto& point : found.tracepoints) matchings.push_back(point ? static_cast<int>(point->matching) : -1);
  EXPECT_THAT(matchings, testing::ElementsAre(0, -1, 0, -1, 0, 0, 1, 1));
  EXPECT_EQ(required(found.tracepoints[4]).waypoint_index, 2);
  EXPECT_FALSE(map.router().match({.points = map.points("17")}));
  EXPECT_THAT(error_of(ErrorCode::kNoSegment, [&] { match("99"); }), testing::HasSubstr("any coordinate"));
}

TEST_F(Matching, TimestampsSplitAtGaps) {
  const std::vector<double> times = {0, 10, 20, 500, 510};
  EXPECT_EQ(match("a1234", {.timestamps_s = times}).matchings.size(), 2);
  EXPECT_EQ(match("a1234", {.timestamps_s = times, .split_at_gaps = false}).matchings.size(), 1);
  EXPECT_THAT(error_of(ErrorCode::kInvalidValue,
                       [&] {
                         match("12", {.timestamps_s = {5, 4}});
                       }),
              testing::HasSubstr("increasing"));
  EXPECT_FALSE(map.router().match({.points = map.points("a1234"), .timestamps_s = times, .waypoints = {0, 4}}));
}

// A point every `seconds`, from 2020 on.
MatchRequest evenly(Coordinate from, Coordinate to, int count, double seconds) {
  MatchRequest request = {.steps = true, .annotations = true};
  for (int i = 0; i < count; ++i) {
    request.points.emplace_back(std::lerp(from.lon, to.lon, i / (count - 1.0)),
                                std::lerp(from.lat, to.lat, i / (count - 1.0)));
    request.timestamps_s.push_back(1'577'836'800 + seconds * i);
  }
  return request;
}

TEST_F(Matching, FollowsATraceThatContradictsTheMapAndSaysSo) {
  const SketchMap block({.picture = "      e-----d\n\na1----b-----c----2z",
                         .ways = {{"ab", ""}, {"cb", "oneway=yes"}, {"cz", ""}, {"cdeb", ""}}});
  const Match found = required(block.router().match(evenly(block.at('1'), block.at('2'), 12, 8)));
  ASSERT_EQ(found.matchings.size(), 1);
  EXPECT_NEAR(found.matchings[0].route.distance_m, 800, 2);
  EXPECT_NEAR(found.matchings[0].route.duration_s, 115, 10);
  ASSERT_EQ(found.matchings[0].contradictions.size(), 1);
  EXPECT_EQ(found.matchings[0].contradictions[0].kind, Contradiction::Kind::kOneway);
  EXPECT_NEAR(found.matchings[0].contradictions[0].location.lon, block.at('b').lon, 1e-6);
  EXPECT_TRUE(
      required(block.router().match(evenly(block.at('2'), block.at('1'), 12, 8))).matchings[0].contradictions.empty());
}

TEST_F(Matching, AnOldTraceIsJudgedByItsOwnTime) {
  Sketch sketch = road_with_bypass("access:conditional=no @ (00:00-01:00)");
  sketch.timezone = "UTC";
  const SketchMap timed(sketch);
  timed.router().update_traffic({.speeds = {{NodePair{'a', 'm'}, 0}}});
  MatchRequest request = evenly(timed.at('s'), timed.at('t'), 8, 10);
  EXPECT_EQ(required(timed.router().match(request)).matchings.at(0).contradictions.at(0).kind,
            Contradiction::Kind::kAccess);
  for (double& time : request.timestamps_s) time += 7200;
  const Match later = required(timed.router().match(request));
  EXPECT_TRUE(later.matchings.at(0).contradictions.empty());
  EXPECT_NEAR(later.matchings[0].route.distance_m, 400, 2);
}

TEST_F(Matching, SpeedTellsRoadsApartAndATunnelIsNoGap) {
  const std::string line = std::string(59, '-');
  const SketchMap roads(
      {.picture = "a" + line + "b\nc" + line + "d", .ways = {{"ab", "highway=motorway"}, {"cd", "highway=service"}}});
  const double between = std::lerp(roads.at('a').lat, roads.at('c').lat, 0.51);
  const auto way_at = [&](double seconds) {
    MatchRequest request = evenly({roads.at('a').lon, between}, {roads.at('b').lon, between}, 22, seconds);
    for (Point& point : request.points) point.radius_m = 25;
    return required(roads.router().match(request)).matchings.at(0).route.legs[5].pieces[0].way;
  };
  EXPECT_EQ(way_at(4), 1);
  EXPECT_EQ(way_at(40), 2);

  MatchRequest request = evenly(roads.at('a'), roads.at('b'), 200, 1);
  request.points.erase(request.points.begin() + 20, request.points.begin() + 180);
  request.timestamps_s.erase(request.timestamps_s.begin() + 20, request.timestamps_s.begin() + 180);
  EXPECT_EQ(required(roads.router().match(request)).matchings.size(), 1);
}

TEST_F(Matching, ALegOfNoLengthListsItsNodesAsDriven) {
  const Match found = match("43321", {.annotations = true});
  const Piece& still = found.matchings.at(0).route.legs.at(1).pieces.at(0);
  EXPECT_EQ(still.distance_m, 0);
  EXPECT_EQ(std::pair(still.from_node, still.to_node), (std::pair<std::int64_t, std::int64_t>('c', 'b')));
}

TEST_F(Matching, ObeysWaypointsAndClosures) {
  const Match found = match("1234", {.waypoints = {0, 3}});
  EXPECT_EQ(found.matchings[0].route.legs.size(), 1);
  EXPECT_EQ(required(found.tracepoints[1]).waypoint_index, std::nullopt);
  EXPECT_EQ(required(found.tracepoints[3]).waypoint_index, 1);
  map.router().update_traffic({.speeds = {{NodePair{'b', 'c'}, 0}}});
  EXPECT_FALSE(match("a124").tracepoints[3]);
}

}  // namespace
}  // namespace waymark::test
