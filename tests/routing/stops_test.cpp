#include <gmock/gmock.h>

#include <cmath>
#include <numeric>
#include <random>

#include "tests/support/built_town.h"

namespace waymark::test {
namespace {

Point north_of(Coordinate place, double metres) { return {place.lon, place.lat + metres / kMetresPerDegree}; }

std::string road_of(const SketchMap& map, const Point& point, Snapping snapping = Snapping::kDefault) {
  const auto roads = map.router().nearest({.point = point, .snapping = snapping});
  return roads.empty() ? "none" : roads.front().waypoint.name;
}

// The street cd runs 100 m north of ab.
Sketch street_beside(const std::string& tags, const std::string& profile = "") {
  return {.picture = "c-------------------d\na---------1---------b",
          .ways = {{"ab", tags}, {"cd", ""}},
          .profile = profile};
}

TEST(Stops, AnAddressPassesOverRoadsWhereNobodyStops) {
  for (const auto& [tags, profile] :
       std::vector<std::pair<std::string, std::string>>{{"highway=primary,tunnel=yes", ""},
                                                        {"highway=motorway", ""},
                                                        {"highway=trunk,motorroad=yes", ""},
                                                        {"highway=trunk_link", "truck"},
                                                        {"highway=footway,tunnel=yes", "foot"}}) {
    SCOPED_TRACE(tags);
    const SketchMap map(street_beside(tags, profile));
    Point address = north_of(map.at('1'), 12);
    EXPECT_EQ(road_of(map, address), "cd");
    EXPECT_EQ(map.router().nearest({.point = address, .count = 2}).at(0).waypoint.name, "cd");
    EXPECT_EQ(road_of(map, address, Snapping::kAny), "ab");
    EXPECT_EQ(road_of(map, north_of(map.at('1'), 2)), "ab");
    EXPECT_EQ(road_of(map, map.at('1'), Snapping::kStop), "cd");
    address.bearing = {90, 20};
    EXPECT_EQ(road_of(map, address), "ab");
    EXPECT_EQ(road_of(map, address, Snapping::kStop), "cd");
    address.bearing.reset();
    address.radius_m = 50;
    EXPECT_EQ(road_of(map, address), "ab");
    EXPECT_EQ(road_of(map, address, Snapping::kStop), "none");
  }
}

TEST(Stops, APassageIsAStreetButAShortPartOfATunnelIsNot) {
  const auto road = [](const std::string& next_tags) {
    OsmXml xml;
    for (const int east_m : {0, 100, 120, 300}) xml.node(east_m + 1, {east_m / kMetresPerDegree, 0});
    xml.way(1, {1, 101}, "highway=service,name=before");
    xml.way(2, {101, 121}, "highway=service,name=passage,tunnel=building_passage");
    xml.way(3, {121, 301}, "highway=service,name=after" + next_tags);
    const Scratch scratch;
    build_in(scratch, {scratch.write("map.osm", xml.text())});
    return Router(scratch / "dataset")
        .nearest({.point = {108 / kMetresPerDegree, 0}, .snapping = Snapping::kStop})
        .at(0)
        .waypoint;
  };
  EXPECT_EQ(road("").name, "passage");
  EXPECT_NEAR(road(",tunnel=yes").distance_m, 8, 0.1);
}

TEST(Stops, AVehicleOnItsWayToOneStaysOnTheMotorway) {
  const SketchMap map(
      {.picture = "c-------------------d\na---------1---------b", .ways = {{"ab", "highway=motorway"}, {"bdc", ""}}});
  const DestinationRequest request = {.destination = map.at('1'), .snapping = Snapping::kStop};
  for (const auto& route : {map.router().flow_field(request).route_from(map.at('1')),
                            map.router().replanner(request).route_from(map.at('1'))})
    EXPECT_NEAR(required(route).distance_m, 1100, 1);
}

TEST(Stops, APointPrefersTheStreetThatItNames) {
  Sketch sketch = street_beside("name=Mill Lane");
  sketch.picture += "\n\n\ne-------------------f";
  sketch.ways["cd"] = "name=Äußere Hauptstraße,ref=B 3;L 600";
  sketch.ways["ef"] = "";
  const SketchMap map(sketch);
  const auto road = [&](const std::string& street) {
    Point point = map.at('1');
    point.street = street;
    return road_of(map, point);
  };
  for (const std::string street :
       {"Äußere Hauptstraße", "äussere haupt-STRASSE", " Äußere Hauptstr. 12a", "7 Äußere Hauptstraße", "B3", "l 600"})
    EXPECT_EQ(road(street), "Äußere Hauptstraße") << street;
  for (const std::string street : {"Hauptstraße", "Äußere", "B 37", "ef", ".", " ", "\xFF"})
    EXPECT_EQ(road(street), "Mill Lane") << street;
}

TEST(Stops, SnapAsLookingAtEveryRoadWould) {
  struct Road {
    double north_m;
    std::size_t kind;
  };
  const std::array<std::string, 4> kinds = {"highway=residential", "highway=primary,tunnel=yes", "highway=motorway",
                                            "highway=primary_link"};
  std::mt19937 random(1);
  std::vector<Road> roads;
  OsmXml xml;
  for (std::int64_t id = 1; id <= 100; ++id) {
    const Road road =
        roads.emplace_back(Road{static_cast<double>(id * 60 + static_cast<int>(random() % 50)), random() % 4});
    xml.node(2 * id, {0, road.north_m / kMetresPerDegree});
    xml.node(2 * id + 1, {0.002, road.north_m / kMetresPerDegree});
    xml.way(id, {2 * id, 2 * id + 1}, kinds.at(road.kind));
  }
  const Scratch scratch;
  build_in(scratch, {scratch.write("map.osm", xml.text())});
  const Router router(scratch / "dataset");
  for (int query = 0; query < 500; ++query) {
    const double north_m = static_cast<double>(random() % 6000) + 0.25;
    const auto distance = [&](const Road& road) { return std::abs(road.north_m - north_m); };
    std::ranges::sort(roads, {}, distance);
    const double to_any = distance(roads.front());
    const double to_street = distance(*std::ranges::find(roads, 0U, &Road::kind));
    const bool stays = to_any <= (roads.front().kind == 1 ? 3 : 8) || to_street > to_any + 150;
    const auto moved = [&](Snapping snapping) {
      return router.nearest({.point = north_of({0.001, 0}, north_m), .snapping = snapping}).at(0).waypoint.distance_m;
    };
    EXPECT_NEAR(moved(Snapping::kDefault), stays ? to_any : to_street, 0.05) << north_m;
    EXPECT_NEAR(moved(Snapping::kStop), to_street, 0.05) << north_m;
  }
}

TEST(DrivingOn, ATableAddsUpToTheWayRoundTheBlock) {
  const SketchMap map({.picture = "a-1-2-3-b\n\nd-------c", .ways = {{"abcda", ""}}});
  const auto round_trip_m = [&](bool continue_straight) {
    const Table table = map.router().table(
        {.points = map.points("13"), .measures = Measures::kDistances, .continue_straight = continue_straight});
    EXPECT_EQ(table.distances_m[0] + table.distances_m[3], 0);
    return table.distances_m[1] + table.distances_m[2];
  };
  EXPECT_NEAR(round_trip_m(false), 400, 1);
  EXPECT_GT(round_trip_m(true), 1199);
  EXPECT_NEAR(required(map.router().trip({.points = map.points("123")})).route.distance_m, 400, 1);
  EXPECT_NEAR(required(map.router().trip({.points = map.points("123"), .continue_straight = true})).route.distance_m,
              1200, 1);
}

TEST(DrivingOn, ATableLosesNoCellAndDoesNotDependOnItsRows) {
  for (unsigned seed = 0; seed < 6; ++seed) {
    SCOPED_TRACE(seed);
    BuiltTown built(seed, 7, true);
    TableRequest request = {.points = built.points(built.random_stops(20)),
                            .vehicle = {.height_m = 2.0 + seed % 2 * 2},
                            .snapping = Snapping::kAny};
    const std::vector<double> turning = built.router.table(request).durations_s;
    request.continue_straight = true;
    const std::vector<double> cells = built.router.table(request).durations_s;
    for (std::size_t i = 0; i < cells.size(); ++i) EXPECT_EQ(std::isfinite(cells[i]), std::isfinite(turning[i])) << i;
    for (std::size_t i = 0; i < 20; ++i) EXPECT_EQ(cells[i * 21], 0) << i;
    request.sources = {3};
    request.destinations = {17};
    EXPECT_EQ(built.router.table(request).durations_s.at(0), cells[3 * 20 + 17]);
  }
}

// By the route of every order that the request allows.
double least_duration_s(const Router& router, const TripRequest& trip) {
  std::vector<std::size_t> order(trip.points.size());
  std::iota(order.begin(), order.end(), 0);
  const std::size_t last = order.back();
  const bool starts_at_last = trip.roundtrip && trip.ends_at_last && !trip.starts_at_first;
  double least = INFINITY;
  do {
    if ((trip.roundtrip || trip.starts_at_first) && order.front() != (starts_at_last ? last : 0)) continue;
    if (trip.ends_at_last && !starts_at_last && order.back() != last) continue;
    RouteRequest request = {.snapping = trip.snapping,
                            .continue_straight = trip.continue_straight.value_or(false),
                            .overview = Overview::kNone};
    for (const std::size_t point : order) request.points.push_back(trip.points[point]);
    if (trip.roundtrip) request.points.push_back(trip.points[order.front()]);
    if (const auto route = router.route(request)) least = std::min(least, route->duration_s);
  } while (std::ranges::next_permutation(order).found);
  return least;
}

void expect_best_order(const Router& router, const TripRequest& request) {
  const std::optional<Trip> trip = router.trip(request);
  const double least = least_duration_s(router, request);
  ASSERT_EQ(trip.has_value(), std::isfinite(least));
  if (trip) {
    EXPECT_NEAR(trip->route.duration_s, least, 1e-6);
  }
}

TEST(TripOrder, BeatsTheRouteOfEveryOtherOrder) {
  for (unsigned seed = 0; seed < 8; ++seed) {
    BuiltTown built(seed, 7);
    for (unsigned variant = 0; variant < 32; ++variant) {
      SCOPED_TRACE(testing::Message() << seed << " " << variant);
      std::vector<int> stops = built.random_stops(5);
      std::ranges::sort(stops);
      stops.erase(std::unique(stops.begin(), stops.end()), stops.end());
      TripRequest request = {.points = built.points(stops),
                             .roundtrip = (variant & 1U) != 0,
                             .starts_at_first = (variant & 2U) != 0,
                             .ends_at_last = (variant & 4U) != 0,
                             .snapping = Snapping::kAny,
                             .continue_straight = (variant & 8U) != 0};
      for (Point& point : request.points) {
        if ((variant & 16U) == 0) continue;
        point = north_of({point.location.lon + 2e-5, point.location.lat}, 3);
        point.approach = Approach::kCurb;
      }
      expect_best_order(built.router, request);
    }
  }
}

TEST(TripOrder, CountsTheTurnsAtStopsOnJunctions) {
  const Scratch scratch;
  build_in(scratch, {sample_map()}, {.landmarks = 2});
  const Router router(scratch / "dataset");
  const std::vector<Point> points = {
      {24.9365670, 60.1712272}, {24.9383917, 60.1697960}, {24.9525483, 60.1649876}, {24.9423094, 60.1730392}};
  for (const bool roundtrip : {true, false}) expect_best_order(router, {.points = points, .roundtrip = roundtrip});
}

TEST(Waypoints, MergedLegsMayOutgrowThirtyTwoBits) {
  const Scratch scratch;
  build_in(scratch, {scratch.write("map.gr", "p sp 2 2\na 1 2 200000000\na 2 1 200000000\n"),
                     scratch.write("map.co", "p aux sp co 2\nv 1 0 0\nv 2 80000000 0\n")});
  const Router router(scratch / "dataset");
  RouteRequest request = {.steps = true};
  for (int i = 0; i < 41; ++i) request.points.emplace_back(i % 2 * 80, 0);
  const Route apart = required(router.route(request));
  request.waypoints = {0, 40};
  const Route merged = required(router.route(request));
  EXPECT_NEAR(merged.weight, apart.weight, 1e-3);
  EXPECT_NEAR(merged.duration_s, apart.duration_s, 1e-3);
  EXPECT_NEAR(merged.distance_m, apart.distance_m, 1e-3);
  double stepped = 0;
  for (const Step& step : merged.legs.at(0).steps) stepped += step.weight;
  EXPECT_NEAR(stepped, apart.weight, 1e-3);
}

}  // namespace
}  // namespace waymark::test
