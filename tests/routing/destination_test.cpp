#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <thread>

#include "tests/support/dispatcher.h"
#include "tests/support/random_graph.h"

namespace waymark::test {
namespace {

std::optional<Route> by_dijkstra(const Router& router, const DestinationRequest& request, const Point& from) {
  return router.route({.points = {from, request.destination},
                       .vehicle = request.vehicle,
                       .algorithm = Algorithm::kDijkstra,
                       .snapping = request.snapping});
}

template <class Answer>
double weight_or_infinity(const std::optional<Answer>& answer) {
  return answer ? answer->weight : INFINITY;
}

std::optional<Route> after_a_leap(Replanner& replanner, const Point& to) {
  replanner.forget_route();
  return replanner.route_from(to);
}

// The nodes that it passes, from the one behind its start.
std::string nodes_of(const std::optional<Route>& route) {
  if (!route) return "none";
  std::string nodes(1, static_cast<char>(route->legs[0].pieces[0].from_node));
  for (const Piece& piece : route->legs[0].pieces) nodes += static_cast<char>(piece.to_node);
  return nodes;
}

Point heading(Coordinate place, double degrees) {
  Point point = place;
  point.bearing = {degrees, 30};
  return point;
}

bool is_unmoved(const Route& route) { return route.waypoints[0].distance_m + route.waypoints[1].distance_m < 0.02; }

TEST(Replanner, RepairsToDijkstrasWeightAsRoadsCloseSlowAndOpen) {
  int routes = 0;
  for (unsigned seed = 600; seed < 612; seed += kSeedStep) {
    BuiltTown built(seed, 6 + static_cast<int>(seed % 4), true);
    Dispatcher dispatcher(built, seed);
    const DestinationRequest request = {.destination = built.points(built.random_stops(1)).front(),
                                        .vehicle = seed % 2 == 0 ? Vehicle() : dispatcher.random_vehicle(),
                                        .snapping = Snapping::kAny};
    Replanner replanner = built.router.replanner(request);
    for (int round = 0; round < 30; ++round) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", round " << round);
      if (round % 2 == 1) dispatcher.send_random_update(8);
      const Point from = built.points(built.random_stops(1)).front();
      const auto route = after_a_leap(replanner, from);
      EXPECT_EQ(weight_or_infinity(route), weight_or_infinity(by_dijkstra(built.router, request, from)));
      if (!route || !is_unmoved(*route)) continue;
      EXPECT_NEAR(Oracle(built.town, request.vehicle, dispatcher.speeds()).replay(route->geometry), route->weight, 0.6);
      ++routes;
    }
  }
  EXPECT_GT(routes, for_these_seeds(100));
}

void check_under_traffic(unsigned seed, RandomGraph::Kind kind) {
  RandomGraph graph(seed, 14, kind);
  const Scratch scratch;
  graph.build_in(scratch);
  const Router router(scratch / "dataset", {.save_traffic = false});
  const DestinationRequest request = {.destination = graph.points[graph.random_vertex()], .snapping = Snapping::kAny};
  Replanner replanner = router.replanner(request);
  for (int round = 0; round < 24; ++round) {
    SCOPED_TRACE(testing::Message() << "seed " << seed << ", round " << round);
    // At times the top speed rises, which outdates every estimate.
    TrafficUpdate update;
    const std::size_t rows = round % 8 == 7 ? 200 : 16;
    while (update.speeds.size() < rows) update.speeds.push_back(graph.random_speed(round % 3 == 2 ? 40.0 * round : 0));
    ASSERT_EQ(router.update_traffic(update).applied, rows);
    const Point& from = graph.points[graph.random_vertex()];
    const double expected = weight_or_infinity(by_dijkstra(router, request, from));
    ASSERT_EQ(weight_or_infinity(after_a_leap(replanner, from)), expected);
    EXPECT_EQ(weight_or_infinity(router.flow_field(request).route_from(from)), expected);
    const auto by_astar = router.route(
        {.points = {from, request.destination}, .algorithm = Algorithm::kAstar, .snapping = Snapping::kAny});
    EXPECT_EQ(weight_or_infinity(by_astar), expected);
  }
}

TEST(Replanner, AndFlowFieldsAreNotCaughtByCyclesThatWeighNothing) {
  for (unsigned seed = 0; seed < 8; seed += 2) check_under_traffic(seed, RandomGraph::kTies);
}

TEST(Replanner, KeepsItsEstimatesBelowTheTruthWhereTheyAreClose) {
  for (unsigned seed = 0; seed < 8; seed += kSeedStep) check_under_traffic(seed, RandomGraph::kLengths);
}

TEST(Replanner, TheWholeDriveIsLegalAndMovingAlongItCostsLittle) {
  std::uint64_t at_first = 0;
  std::uint64_t on_the_way = 0;
  for (unsigned seed = 620; seed < 626; seed += kSeedStep) {
    BuiltTown built(seed, 10);
    for (int trip = 0; trip < 12; ++trip) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", trip " << trip);
      const std::vector<Point> ends = built.points(built.random_stops(2));
      Replanner replanner = built.router.replanner({.destination = ends[1], .snapping = Snapping::kAny, .steps = true});
      const std::optional<Route> whole = replanner.route_from(ends[0]);
      if (!whole) continue;
      at_first += whole->stats.settled;
      std::vector<Coordinate> driven = {ends[0].location};
      for (Route rest = *whole; rest.geometry.size() > 2; on_the_way += rest.stats.settled) {
        ASSERT_LT(driven.size(), 200) << "It goes round in circles.";
        rest = required(replanner.route_from(driven.emplace_back(rest.geometry[1])));
      }
      driven.push_back(ends[1].location);
      EXPECT_NEAR(Oracle(built.town).replay(driven), whole->weight, 0.6);
    }
  }
  EXPECT_LT(2 * on_the_way, at_first);
}

// Coming from a, the turn from c to d is forbidden.
struct Following : testing::Test {
  std::string from(const Point& vehicle) { return nodes_of(replanner.route_from(vehicle)); }
  void close(char tail, char head) const { map.router().update_traffic({.speeds = {{NodePair{tail, head}, 0}}}); }
  Coordinate off(char name, double east_m, double north_m) const {
    return {map.at(name).lon + east_m / 76'000, map.at(name).lat + north_m / kMetresPerDegree};
  }

  SketchMap map{{R"(
                    a b 1 2 c e

                            d g

                      f)",
                 {{"ab", ""}, {"bc", ""}, {"ce", ""}, {"cd", ""}, {"egd", ""}, {"bfd", "maxspeed=5"}},
                 {},
                 {{"ab", "bc", "cd", "restriction=no_right_turn"}}}};
  Replanner replanner = map.router().replanner({.destination = map.at('d'), .annotations = true});
};

TEST_F(Following, RemembersHowTheVehicleCameThroughStrayFixes) {
  EXPECT_EQ(from(map.at('a')), "abcegd");
  EXPECT_EQ(from(off('b', 2, -9)), "bcegd");
  for (const double east_m : {0, -15, 0, 5}) EXPECT_EQ(from(off('1', east_m, 4)), "bcegd");
  EXPECT_EQ(from(map.at('c')), "cegd");
  replanner.forget_route();
  EXPECT_EQ(from(map.at('c')), "cd");
}

TEST_F(Following, StartsANewTripOnceTheVehicleHasLeftItsRoute) {
  from(map.at('a'));
  from(map.at('2'));
  EXPECT_EQ(from(off('2', -15, 0)), "bcegd");
  EXPECT_EQ(from(off('2', -30, 0)), "bcd");
  EXPECT_EQ(from(heading(map.at('2'), 270)).substr(0, 2), "cb");
}

TEST_F(Following, TurnsRoundAtAClosureRatherThanBreakARestriction) {
  for (const Point& vehicle : {Point(map.at('2')), heading(map.at('2'), 90), Point(map.at('c'))}) {
    map.router().update_traffic({});
    EXPECT_EQ(nodes_of(after_a_leap(replanner, map.at('a'))), "abcegd");
    close('c', 'e');
    EXPECT_EQ(from(vehicle), "cbfd");
    EXPECT_EQ(from(vehicle), "cbfd");
    EXPECT_EQ(from(map.at('1')), "cbfd");
  }
}

TEST_F(Following, HasNoRouteWhileItIsShutIn) {
  from(map.at('a'));
  map.router().update_traffic({.speeds = {{NodePair{'b', 'c'}, 0}, {NodePair{'c', 'b'}, 0}}});
  EXPECT_EQ(from(map.at('1')), "none");
  map.router().update_traffic({});
  EXPECT_EQ(from(map.at('1')), "bcegd");
}

TEST(Replanner, TurnsRoundRatherThanCutThroughAPrivateRoadAndAtOnceOnFoot) {
  Sketch sketch = {R"(
                      a 1 2 c e

                            d g h

                      f)",
                   {{"ac", ""}, {"ce", ""}, {"afg", "maxspeed=5"}, {"cdg", "access=private"}, {"eg", ""}, {"gh", ""}}};
  for (const std::string profile : {"car", "foot"}) {
    sketch.profile = profile;
    const SketchMap map(sketch);
    Replanner replanner = map.router().replanner({.destination = map.at('h'), .annotations = true});
    EXPECT_EQ(nodes_of(replanner.route_from(map.at('1'))), "acegh");
    map.router().update_traffic({.speeds = {{NodePair{'c', 'e'}, 0}}});
    EXPECT_EQ(nodes_of(replanner.route_from(map.at('2'))), "cafgh") << profile;
  }
}

TEST(Replanner, LetsAParkedVehicleLeaveEitherWayAndAMovingOneGoOn) {
  const SketchMap map({"a 1 2 b c\n\nd       e", {{"abc", ""}, {"adec", ""}}});
  for (const auto& [place, nodes] : {std::pair{'1', "badec"}, {'2', "abc"}}) {
    map.router().update_traffic({});
    Replanner replanner = map.router().replanner({.destination = map.at('c'), .annotations = true});
    EXPECT_EQ(nodes_of(replanner.route_from(map.at('1'))), "abc");
    map.router().update_traffic({.speeds = {{NodePair{'b', 'c'}, 1}}});
    EXPECT_EQ(nodes_of(replanner.route_from(map.at(place))), nodes);
  }
}

TEST(Replanner, NeedsNoLandmarks) {
  const Scratch scratch;
  const auto [from, to] = build_in(scratch, {sample_map()}, {.landmarks = 0}).dataset.profiles[0].example_trip;
  const Router router(scratch / "dataset");
  EXPECT_EQ(required(router.replanner({.destination = to}).route_from(from)).weight,
            required(by_dijkstra(router, {.destination = to}, from)).weight);
}

TEST(Replanner, SettlesNoVertexTwiceWhenItIsCutOff) {
  const Scratch scratch;
  RandomGraph graph(1, 24, RandomGraph::kLengths);
  std::erase_if(graph.arcs, [](const RandomGraph::Arc& arc) { return arc.tail == 0 && arc.head != 1; });
  std::erase_if(graph.arcs, [](const RandomGraph::Arc& arc) { return arc.tail == 1 && arc.head != 0; });
  graph.build_in(scratch);
  Replanner replanner =
      Router(scratch / "dataset").replanner({.destination = graph.points[300], .snapping = Snapping::kAny});
  EXPECT_FALSE(replanner.route_from(graph.points[0], {.max_settled = graph.points.size()}));
}

TEST(Replanner, StaysOnItsFerry) {
  const SketchMap map({"a b     1     c d", {{"ab", ""}, {"bc", "route=ferry,motorcar=yes"}, {"cd", ""}}});
  Replanner replanner = map.router().replanner({.destination = map.at('d')});
  replanner.route_from(map.at('a'));
  EXPECT_NEAR(required(replanner.route_from(map.at('1'))).distance_m, 400, 1);
}

TEST(Replanner, GoesOnAfterAnExhaustedBudgetAndAReload) {
  BuiltTown built(630, 12);
  const auto [from, to] = built.report.dataset.profiles[0].example_trip;
  const DestinationRequest request = {.destination = to};
  Replanner replanner = built.router.replanner(request);
  EXPECT_THROW(replanner.route_from(from, {.max_settled = 5}), Error);
  const Route first = required(replanner.route_from(from));
  EXPECT_EQ(first.weight, required(by_dijkstra(built.router, request, from)).weight);
  const Coordinate later = first.geometry.at(3);
  replanner.route_from(later);

  const std::string version =
      build_in(built.scratch, {built.scratch.write("next.osm", RandomTown(631, 11).xml())}).dataset.version;
  built.router.reload();
  const Route route = required(replanner.route_from(later));
  EXPECT_EQ(route.weight, required(by_dijkstra(built.router, request, later)).weight);
  EXPECT_EQ(route.stats.dataset_version, version);
}

TEST(FlowField, GivesEveryPlaceDijkstrasWeightAndALegalWay) {
  int routes = 0;
  for (unsigned seed = 640; seed < 650; seed += kSeedStep) {
    BuiltTown built(seed, seed < 648 ? 7 : 36, true);
    Dispatcher dispatcher(built, seed);
    if (seed % 2 == 1) dispatcher.send_random_update(20);
    const DestinationRequest request = {.destination = built.points(built.random_stops(1)).front(),
                                        .vehicle = seed % 4 == 3 ? dispatcher.random_vehicle() : Vehicle(),
                                        .snapping = Snapping::kAny};
    const FlowField field = built.router.flow_field(request);
    const Oracle oracle(built.town, request.vehicle, dispatcher.speeds());
    for (const Point& from : built.points(built.random_stops(40))) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", from " << from.location.lon << ',' << from.location.lat);
      const auto route = field.route_from(from);
      const auto flow = field.at(from);
      EXPECT_EQ(weight_or_infinity(route), weight_or_infinity(by_dijkstra(built.router, request, from)));
      EXPECT_EQ(weight_or_infinity(flow), weight_or_infinity(route));
      if (!route || !flow || !is_unmoved(*route)) continue;
      EXPECT_EQ(flow->duration_s, route->duration_s);
      EXPECT_EQ(flow->distance_m, route->distance_m);
      EXPECT_NEAR(oracle.replay(route->geometry), route->weight, 0.6);
      ++routes;
    }
  }
  EXPECT_GT(routes, for_these_seeds(120));
}

TEST(FlowField, NamesTheNextTurn) {
  const SketchMap map({R"(
                          a 1   b   c
                                2
                                3
                                d)",
                       {{"abc", "name=High Street"}, {"bd", "name=Mill Lane"}}});
  const FlowField field = map.router().flow_field({.destination = map.at('3')});
  EXPECT_EQ(field.destination().name, "Mill Lane");
  const Flow flow = required(field.at(map.at('1')));
  EXPECT_EQ(flow.waypoint.name, "High Street");
  EXPECT_EQ(flow.bearing, 90);
  EXPECT_EQ(flow.duration_s, map.route("13").duration_s);
  const Flow::Turn turn = required(flow.turn);
  EXPECT_NEAR(turn.distance_m, 200, 1);
  EXPECT_NEAR(turn.location.lon, map.at('b').lon, 1e-6);
  EXPECT_EQ(std::tuple(turn.bearing_before, turn.bearing_after, turn.name), std::tuple(90, 180, "Mill Lane"));
  EXPECT_EQ(turn.way, map.route("23", {.annotations = true}).legs[0].pieces[0].way);

  const Flow last = required(field.at(map.at('2')));
  EXPECT_EQ(last.bearing, 180);
  EXPECT_FALSE(last.turn);
}

TEST(Threads, ShareAFlowFieldWhileTrafficChanges) {
  BuiltTown built(650, 8);
  const auto [from, to] = built.report.dataset.profiles[0].example_trip;
  const FlowField field = built.router.flow_field({.destination = to});
  const double expected = required(by_dijkstra(built.router, {.destination = to}, from)).weight;
  const auto read = [&, start = from] {
    for (int i = 0; i < 50; ++i) EXPECT_EQ(required(field.at(start)).weight, expected);
  };
  const std::array<std::jthread, 2> readers = {std::jthread(read), std::jthread(read)};
  Dispatcher(built, 650).send_random_update(50);
  read();
  EXPECT_LT(field.stats().traffic_version, built.router.traffic().version);
}

}  // namespace
}  // namespace waymark::test
