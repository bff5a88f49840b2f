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

// A call at the destination leaves no route that the next place could be taken to lie on.
std::optional<Route> after_a_leap(Replanner& replanner, const DestinationRequest& request, const Point& to) {
  replanner.route_from(request.destination);
  return replanner.route_from(to);
}

bool is_unmoved(const Route& route) { return route.waypoints[0].distance_m + route.waypoints[1].distance_m < 0.02; }

TEST(Replanner, RepairsToDijkstrasWeightAsRoadsCloseSlowAndOpen) {
  int routes = 0;
  for (unsigned seed = 600; seed < 612; ++seed) {
    BuiltTown built(seed, 6 + static_cast<int>(seed % 4), true);
    Dispatcher dispatcher(built, seed);
    int corner = 0;
    while (built.town.spots[corner = built.town.random_spot()].ways.size() < 3) continue;
    const DestinationRequest request = {.destination = built.town.spots[corner].place,
                                        .vehicle = seed % 2 == 0 ? Vehicle() : dispatcher.random_vehicle(),
                                        .snapping = Snapping::kAny};
    Replanner replanner = built.router.replanner(request);
    for (int round = 0; round < 30; ++round) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", round " << round);
      if (round % 2 == 1) dispatcher.send_random_update(8);
      const Point from = built.points(built.random_stops(1)).front();
      const auto route = after_a_leap(replanner, request, from);
      EXPECT_EQ(weight_or_infinity(route), weight_or_infinity(by_dijkstra(built.router, request, from)));
      if (!route || !is_unmoved(*route)) continue;
      EXPECT_NEAR(Oracle(built.town, request.vehicle, dispatcher.speeds()).replay(route->geometry), route->weight, 0.6);
      ++routes;
    }
  }
  EXPECT_GT(routes, 100);
}

TEST(Replanner, AndFlowFieldsAreNotCaughtByCyclesThatWeighNothing) {
  for (unsigned seed = 0; seed < 8; seed += 2) {
    RandomGraph graph(seed, 10, false);
    const Scratch scratch;
    graph.build_in(scratch);
    const Router router(scratch / "dataset", {.save_traffic = false});
    const DestinationRequest request = {.destination = graph.points[graph.random_vertex()], .snapping = Snapping::kAny};
    Replanner replanner = router.replanner(request);
    for (int round = 0; round < 30; ++round) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", round " << round);
      TrafficUpdate update;
      while (update.speeds.size() < 40) {
        const auto [tail, head, weight] = graph.arcs[4 * graph.random_vertex() + update.speeds.size() % 4];
        update.speeds.push_back(
            {NodePair{static_cast<std::int64_t>(tail) + 1, static_cast<std::int64_t>(head) + 1}, 0});
      }
      ASSERT_EQ(router.update_traffic(update).applied, 40);
      const Point& from = graph.points[graph.random_vertex()];
      const double expected = weight_or_infinity(by_dijkstra(router, request, from));
      EXPECT_EQ(weight_or_infinity(after_a_leap(replanner, request, from)), expected);
      EXPECT_EQ(weight_or_infinity(router.flow_field(request).route_from(from)), expected);
    }
  }
}

TEST(Replanner, TheWholeDriveIsLegalAndMovingAlongItCostsLittle) {
  std::uint64_t at_first = 0;
  std::uint64_t on_the_way = 0;
  for (unsigned seed = 620; seed < 626; ++seed) {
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

// Coming from a, the turn into d is forbidden.
Sketch road_with_a_long_restriction() {
  return {R"(
             a b 1 c e

               f   d g)",
          {{"ab", ""}, {"bc", ""}, {"ce", ""}, {"bf", ""}, {"cd", ""}, {"egd", ""}},
          {},
          {{"ab", "bc", "cd", "restriction=no_right_turn"}}};
}

TEST(Replanner, RemembersHowTheVehicleCame) {
  const SketchMap map(road_with_a_long_restriction());
  Replanner replanner = map.router().replanner({.destination = map.at('d')});
  EXPECT_EQ(required(replanner.route_from(map.at('a'))).weight, map.route("ad").weight);
  for (const char place : {'1', '1', 'c'})
    EXPECT_GT(required(replanner.route_from(map.at(place))).distance_m, map.route({place, 'd'}).distance_m + 100);
}

TEST(Replanner, TurnsRoundForABearingOrWhenThereIsNoOtherWay) {
  const SketchMap map({R"(
                          a 1 2 b c

                          d       e)",
                       {{"abc", ""}, {"adec", ""}}});
  const auto set_off = [&] {
    Replanner replanner = map.router().replanner({.destination = map.at('c')});
    EXPECT_NEAR(required(replanner.route_from(map.at('1'))).distance_m, 300, 1);
    return replanner;
  };
  Point facing_back = map.at('2');
  facing_back.bearing = {270, 10};
  EXPECT_NEAR(required(set_off().route_from(facing_back)).distance_m, 1000, 2);

  Replanner replanner = set_off();
  map.router().update_traffic({.speeds = {{NodePair{'b', 'c'}, 0}}});
  const Route detour = required(replanner.route_from(map.at('2')));
  EXPECT_NEAR(detour.distance_m, 1000, 2);
  EXPECT_EQ(detour.stats.traffic_version, 1);
}

TEST(Replanner, GoesOnAfterAnExhaustedBudgetAndAReload) {
  BuiltTown built(630, 10);
  const auto [from, to] = built.report.dataset.profiles[0].example_trip;
  const DestinationRequest request = {.destination = to};
  Replanner replanner = built.router.replanner(request);
  EXPECT_THROW(replanner.route_from(from, {.max_settled = 5}), Error);
  EXPECT_EQ(required(replanner.route_from(from)).weight, required(by_dijkstra(built.router, request, from)).weight);

  const std::string version =
      build_in(built.scratch, {built.scratch.write("next.osm", RandomTown(631, 11).xml())}).dataset.version;
  built.router.reload();
  const Route route = required(replanner.route_from(from));
  EXPECT_EQ(route.weight, required(by_dijkstra(built.router, request, from)).weight);
  EXPECT_EQ(route.stats.dataset_version, version);
}

TEST(FlowField, GivesEveryPlaceDijkstrasWeightAndALegalWay) {
  int routes = 0;
  for (unsigned seed = 640; seed < 650; ++seed) {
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
  EXPECT_GT(routes, 120);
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
