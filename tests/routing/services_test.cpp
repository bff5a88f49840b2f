#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "tests/support/sketch.h"

namespace waymark::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;

const Sketch kBlock = {.picture = "a-2-1---b\n\nd-------c", .ways = {{"ab", ""}, {"bc", ""}, {"cd", ""}, {"da", ""}}};

TEST(Route, BetweenPointsOnOneRoad) {
  const SketchMap map(kBlock);
  EXPECT_NEAR(map.route("12").distance_m, 100, 0.11);
  EXPECT_EQ(map.route("11").distance_m, 0);
  EXPECT_EQ(map.route("aa").distance_m, 0);
  EXPECT_EQ(map.route("aa").geometry.size(), 2);
  const SketchMap ring({.picture = kBlock.picture, .ways = {{"abcda", "oneway=yes"}}});
  EXPECT_EQ(ring.path("12"), "bcda");
  EXPECT_EQ(ring.path("21"), "");
}

TEST(Route, TurnsRoundAtAStopOnlyIfAllowedOrForced) {
  const SketchMap map(kBlock);
  std::vector<Point> points = map.points("a12");
  points[0].bearing = {90, 10};
  EXPECT_EQ(map.path("", {.points = points, .continue_straight = false}), "a");
  EXPECT_EQ(map.path("", {.points = points}), "abcda");
  const SketchMap trap({.picture = "a-1-b-c", .ways = {{"ab", ""}, {"bc", "oneway=yes"}}});
  EXPECT_NEAR(trap.route("a1a", {.continue_straight = true}).distance_m, 200, 0.21);
}

TEST(Route, KeepsOneLegForEachPairOfRepeatedPoints) {
  const Route route = SketchMap(kBlock).route("aa11bbc", {.annotations = true});
  std::vector<double> distances;
  distances.reserve(route.legs.size());
  for (const Leg& leg : route.legs) distances.push_back(std::round(leg.distance_m));
  EXPECT_THAT(distances, ElementsAre(0, 200, 0, 200, 0, 200));
  EXPECT_EQ(route.legs[0].pieces.size(), 1);
}

TEST(Route, PiecesMatchTheGeometryAndAddUp) {
  const Route route =
      SketchMap({.picture = "a-1-b-c---d-2-e", .ways = {{"abc", "maxspeed=45"}, {"edc", "maxspeed=90"}}})
          .route("12", {.annotations = true});
  const auto piece = [](char from, char to, double seconds, double metres) {
    return testing::FieldsAre(from, to, DoubleNear(seconds, 0.03), DoubleNear(metres, 0.11), DoubleNear(seconds, 0.03),
                              false, testing::Gt(0));
  };
  const std::vector<Piece>& pieces = route.legs[0].pieces;
  ASSERT_THAT(pieces, ElementsAre(piece('a', 'b', 10, 100), piece('b', 'c', 10, 100), piece('c', 'd', 10, 200),
                                  piece('d', 'e', 5, 100)));
  EXPECT_EQ(route.geometry.size(), pieces.size() + 1);
  EXPECT_NEAR(pieces[0].duration_s + pieces[1].duration_s + pieces[2].duration_s + pieces[3].duration_s,
              route.duration_s, 1e-9);
}

TEST(Route, SimplifiedOverviewsKeepCornersAndStops) {
  const SketchMap map({.picture = "a-b-c-d-e\n        f\n        g", .ways = {{"abcdefg", ""}}});
  EXPECT_EQ(map.path("acg", {.overview = Overview::kSimplified}), "aceg");
  EXPECT_TRUE(map.route("ag", {.overview = Overview::kNone}).geometry.empty());
}

TEST(Route, BadRequestsNameTheirCause) {
  const SketchMap map(kBlock);
  const auto error = [&](ErrorCode code, const RouteRequest& request) {
    return error_of(code, [&] { map.router().route(request); });
  };
  EXPECT_THAT(error(ErrorCode::kInvalidOptions, {.points = map.points("a")}), HasSubstr("at least two"));
  EXPECT_THAT(error(ErrorCode::kInvalidValue, {.points = {map.at('a'), {NAN, 0}}}), HasSubstr("Coordinate 1"));
  EXPECT_THAT(error(ErrorCode::kInvalidValue, {.profile = "bike", .points = map.points("ab")}), HasSubstr("has: car"));
  EXPECT_TRUE(map.router().route({.profile = "driving", .points = map.points("ab")}));
}

TEST(Snapping, ObeysRadiusesAndBearings) {
  const SketchMap map({.picture = "a---1---b\n    2\n\nd-------c", .ways = {{"abcda", "oneway=yes"}}});
  std::vector<Point> points = map.points("1a");
  points[0].bearing = {270, 20};
  EXPECT_EQ(map.path("", {.points = points}), "da");
  points = map.points("a2");
  points[1].radius_m = 101;
  EXPECT_NEAR(map.route("", {.points = points}).waypoints[1].distance_m, 100, 0.1);
  points[1].radius_m = 99;
  EXPECT_EQ(error_of(ErrorCode::kNoSegment, [&] { map.route("", {.points = points}); }),
            "Could not find a matching segment for coordinate 1");
}

TEST(Snapping, ABearingOnAJunctionAdmitsEveryRoadThatFits) {
  const SketchMap map({.picture = "a-b-c", .ways = {{"ab", ""}, {"bc", ""}}, .nodes = {{'b', "barrier=bollard"}}});
  for (const std::string trip : {"bc", "ba", "ab", "cb"}) {
    std::vector<Point> points = map.points(trip);
    points[trip.find('b')].bearing = {trip < std::string(trip.rbegin(), trip.rend()) ? 90.0 : 270.0, 10};
    EXPECT_EQ(map.path("", {.points = points}), trip);
  }
}

TEST(Snapping, PassesOverFerriesUnlessToldNotTo) {
  const SketchMap map({.picture = "a---1---b\n\ne-------f", .ways = {{"ab", "route=ferry"}, {"aef", ""}}});
  EXPECT_EQ(map.path("1f"), "f");
  EXPECT_EQ(map.path("1f", {.snapping = Snapping::kAny}), "aef");
}

// A two-way road of `segments` ways along the equator, and small components 500 m and 3 km north of it.
Router road_and_islets(const Scratch& scratch, int segments) {
  OsmXml xml;
  for (int i = 0; i <= segments; ++i) xml.node(i + 1, {i * 1e-4, 0});
  for (int i = 1; i <= segments; ++i) xml.way(i, {i, i + 1}, "highway=primary,name=main");
  for (const int north_m : {500, 3000}) {
    const int id = 10'000 + north_m;
    xml.node(id, {0.01, north_m / kMetresPerDegree});
    xml.node(id + 1, {0.02, north_m / kMetresPerDegree});
    xml.way(id, {id, id + 1}, "highway=service,name=islet");
  }
  build_in(scratch, {scratch.write("map.osm", xml.text())});
  return Router(scratch / "dataset");
}

TEST(Snapping, LeavesASmallComponentForAThousandSegmentsNearby) {
  const Scratch scratch;
  const Router router = road_and_islets(scratch, 1000);
  const auto road = [&](const NearestRequest& request) { return router.nearest(request).at(0).waypoint.name; };
  Point near(0.01505, 500 / kMetresPerDegree);
  EXPECT_EQ(road({.point = near}), "main");
  EXPECT_EQ(router.route({.points = {near, near}}).value_or(Route{}).waypoints.at(0).name, "main");
  EXPECT_EQ(road({.point = near, .snapping = Snapping::kAny}), "islet");
  EXPECT_EQ(road({.point = {0.015, 3000 / kMetresPerDegree}}), "islet");
  EXPECT_EQ(road_and_islets(scratch, 999).nearest({.point = near}).at(0).waypoint.name, "islet");
  near.radius_m = 400;
  EXPECT_EQ(road({.point = near}), "islet");
}

TEST(Nearest, AgreesWithLookingAtEveryRoad) {
  std::mt19937 random(1);
  const auto degrees = [&](unsigned span) { return static_cast<double>(random() % span) * 1e-5; };
  OsmXml xml;
  std::vector<std::pair<Coordinate, Coordinate>> roads;
  for (std::int64_t id = 1; id <= 300; ++id) {
    const Coordinate start = {20 + degrees(4000), 60 + degrees(2000)};
    roads.emplace_back(start, Coordinate{start.lon + degrees(600) - 0.003, start.lat + degrees(300)});
    xml.node(2 * id, roads.back().first);
    xml.node(2 * id + 1, roads.back().second);
    xml.way(id, {2 * id, 2 * id + 1}, "highway=service");
  }
  const Scratch scratch;
  build_in(scratch, {scratch.write("map.osm", xml.text())});
  const Router router(scratch / "dataset");
  for (int query = 0; query < 30; ++query) {
    const Coordinate point = {19.99 + degrees(6000), 59.995 + degrees(3000)};
    std::vector<double> expected;
    for (const auto& [a, b] : roads) {
      double& least = expected.emplace_back(INFINITY);
      for (int step = 0; step <= 200; ++step) {
        const double east = (std::lerp(a.lon, b.lon, step / 200.0) - point.lon) * std::cos(point.lat * M_PI / 180);
        least = std::min(least, std::hypot(east, std::lerp(a.lat, b.lat, step / 200.0) - point.lat) * kMetresPerDegree);
      }
    }
    std::ranges::sort(expected);
    const std::vector<NearestRoad> found = router.nearest({.point = point, .count = 12});
    ASSERT_EQ(found.size(), 12);
    for (std::size_t i = 0; i < found.size(); ++i) EXPECT_NEAR(found[i].waypoint.distance_m, expected[i], 1);
  }
}

TEST(Nearest, NamesTheRoadsAndNodes) {
  const SketchMap map(kBlock);
  EXPECT_THAT(map.router().nearest({.point = map.at('1')}).at(0).nodes, ElementsAre('a', 'b'));
  EXPECT_THAT(map.router().nearest({.point = map.at('b')}).at(0).waypoint.name, testing::AnyOf("ab / bc", "bc / ab"));
  EXPECT_EQ(map.router().nearest({.point = {-170, -60}, .count = 9}).size(), 4);
}

TEST(Table, SelectsScalesAndFallsBack) {
  const SketchMap map({.picture = "a-b-------c-d\n  1", .ways = {{"ab", "maxspeed=45"}, {"cd", ""}}});
  TableRequest request = {.points = map.points("a1c"),
                          .sources = {1},
                          .destinations = {2, 0, 0},
                          .measures = Measures::kBoth,
                          .scale_factor = 2};
  const auto near = [](double value) { return DoubleNear(value, 0.11); };
  EXPECT_THAT(map.router().table(request).durations_s, ElementsAre(INFINITY, near(20), near(20)));

  request.fallback_speed_mps = 10;
  const Table table = map.router().table(request);
  EXPECT_THAT(table.distances_m, ElementsAre(near(412.3), near(100), near(100)));
  EXPECT_THAT(table.durations_s[0], near(82.5));
  EXPECT_THAT(table.fallback_cells, ElementsAre(std::pair(0, 0)));
  request.fallback_coordinate = FallbackCoordinate::kSnapped;
  EXPECT_THAT(map.router().table(request).distances_m[0], near(400));

  request.sources = {3};
  EXPECT_THAT(error_of(ErrorCode::kInvalidOptions, [&] { map.router().table(request); }),
              HasSubstr("Index 3 in sources"));
}

TEST(Table, RowsOnDemandOutliveTheirRouter) {
  const SketchMap map(kBlock);
  const TableRequest request = {.points = map.points("abcd12abcd12abcd12abcd12"), .measures = Measures::kDistances};
  const TableRows rows = Router(map.dataset()).table_rows(request);
  std::vector<double> cells(request.points.size() * request.points.size());
  const auto keep = [&](const TableRow& row) {
    std::ranges::copy(row.distances_m, &cells[row.index * request.points.size()]);
  };
  rows.compute(5, 19, Measures::kDistances, keep);
  rows.compute(0, 5, Measures::kDistances, keep);
  EXPECT_EQ(cells, map.router().table(request).distances_m);
  error_of(ErrorCode::kInvalidOptions, [&] { rows.compute(5, 20, Measures::kDistances, keep); });
}

}  // namespace
}  // namespace waymark::test
