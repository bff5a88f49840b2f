#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <atomic>
#include <thread>

#include "engine/services/front_ends.h"
#include "tests/support/built_town.h"
#include "tests/support/dispatcher.h"
#include "tests/support/oracle.h"

namespace waymark::test {
namespace {

// A stop that may not move. Where its road is closed there is no route.
std::optional<Route> route_exactly(const Router& router, RouteRequest request) {
  for (Point& point : request.points) point.radius_m = 0.02;
  request.snapping = Snapping::kAny;
  try {
    return router.route(request);
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), ErrorCode::kNoSegment);
    return std::nullopt;
  }
}

bool check_fleet_trip(const BuiltTown& built, const Oracle& oracle, const Vehicle& vehicle,
                      const std::vector<int>& stops, double tolerance = 0.6) {
  SCOPED_TRACE(fmt::format("stops {}", stops));
  const bool continue_straight = stops.front() % 2 == 0;
  const double expected = oracle.best_weight(stops, continue_straight);
  for (const Algorithm algorithm : kAlgorithms) {
    SCOPED_TRACE(to_string(algorithm));
    const auto route = route_exactly(built.router, {.points = built.points(stops),
                                                    .vehicle = vehicle,
                                                    .algorithm = algorithm,
                                                    .continue_straight = continue_straight});
    EXPECT_EQ(route.has_value(), std::isfinite(expected));
    if (!route) continue;
    EXPECT_NEAR(route->weight, expected, tolerance);
    if (stops.size() == 2) {
      EXPECT_NEAR(oracle.replay(route->geometry), expected, tolerance);
    }
  }
  return std::isfinite(expected);
}

TEST(FleetOracle, RoutesAndTablesFollowVehiclesAreasAndUpdates) {
  int routes = 0;
  for (unsigned seed = 300; seed < 324; seed += kSeedStep) {
    BuiltTown built(seed, 5 + static_cast<int>(seed % 4), true);
    Dispatcher dispatcher(built, seed);
    Vehicle vehicle;
    for (int round = 0; round < 8; ++round) {
      SCOPED_TRACE(fmt::format("seed {}, round {}", seed, round));
      // A vehicle that stays has its graph brought up to date, not made anew.
      if (round % 2 == 1) vehicle = dispatcher.random_vehicle();
      if (round > 1) dispatcher.send_random_update(12);
      const Oracle oracle(built.town, vehicle, dispatcher.speeds());
      for (int trip = 0; trip < 8; ++trip)
        routes += check_fleet_trip(built, oracle, vehicle, built.random_stops(trip < 6 ? 2 : 3)) ? 1 : 0;
      check_table_against_routes(built.router, built.points(built.random_stops(6)), vehicle);
    }
  }
  EXPECT_GT(routes, for_these_seeds(300));
}

// The engine rounds each road's time before a factor multiplies it, and an area's factor multiplies the penalties.
double tolerance_for(const Oracle& oracle, const std::vector<int>& stops) {
  const double weight = oracle.best_weight(stops, false);
  return 1 + (std::isfinite(weight) ? weight / 1000 : 0);
}

TEST(FleetOracle, RoutesAndTablesFollowFactorsAreasAndPace) {
  int routes = 0;
  for (unsigned seed = 340; seed < 358; seed += kSeedStep) {
    BuiltTown built(seed, 5 + static_cast<int>(seed % 4), true);
    Dispatcher dispatcher(built, seed);
    for (int round = 0; round < 6; ++round) {
      SCOPED_TRACE(fmt::format("seed {}, round {}", seed, round));
      const Vehicle vehicle = dispatcher.with_wishes(round % 2 == 0 ? Vehicle() : dispatcher.random_vehicle());
      if (round > 2) dispatcher.send_random_update(12);
      const Oracle oracle(built.town, vehicle, dispatcher.speeds());
      for (int trip = 0; trip < 6; ++trip) {
        const std::vector<int> stops = built.random_stops(2);
        routes += check_fleet_trip(built, oracle, vehicle, stops, tolerance_for(oracle, stops)) ? 1 : 0;
      }
      check_table_against_routes(built.router, built.points(built.random_stops(6)), vehicle);
    }
  }
  EXPECT_GT(routes, for_these_seeds(200));
}

TEST(FleetOracle, EachLegHasThePassesOfItsOwnEnds) {
  int routes = 0;
  for (unsigned seed = 380; seed < 394; seed += kSeedStep) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    BuiltTown built(seed, 7, false);
    Dispatcher dispatcher(built, seed);
    Vehicle vehicle;
    while (vehicle.destination_only.size() < 2) vehicle.destination_only = dispatcher.with_wishes({}).destination_only;
    const Oracle oracle(built.town, vehicle);
    for (int trip = 0; trip < 12; ++trip)
      routes += check_fleet_trip(built, oracle, vehicle, built.random_stops(3 + trip % 2)) ? 1 : 0;

    const std::vector<Point> points = built.points(built.random_stops(18));
    check_table_against_routes(built.router, points, vehicle);
    const Table table = built.router.table({.points = points, .vehicle = vehicle});
    const CostOracle stops = built.router.cost_oracle({.points = points, .vehicle = vehicle});
    const auto neighbours = stops.nearest(1);
    for (std::size_t from = 0; from < points.size(); ++from) {
      double soonest = INFINITY;
      for (std::size_t to = 0; to < points.size(); ++to) {
        EXPECT_EQ(stops.cost(from, to).duration_s, table.durations_s[from * points.size() + to]);
        if (to != from) soonest = std::min(soonest, table.durations_s[from * points.size() + to]);
      }
      EXPECT_EQ(neighbours[from].empty() ? INFINITY : neighbours[from][0].duration_s, soonest);
    }
  }
  EXPECT_GT(routes, for_these_seeds(40));
}

// Each vehicle is new, so its first route is searched for, and its second comes from a hierarchy of its own.
TEST(FleetOracle, AOneOffRouteIsThatOfItsMetric) {
  int searched = 0;
  for (unsigned seed = 360; seed < 366; seed += kSeedStep) {
    BuiltTown built(seed, 14, true);
    Dispatcher dispatcher(built, seed);
    for (int trip = 0; trip < 40; ++trip) {
      SCOPED_TRACE(fmt::format("seed {}, trip {}", seed, trip));
      if (trip == 20) dispatcher.send_random_update(40);
      const RouteRequest request = {.points = built.points(built.random_stops(2 + trip % 2)),
                                    .vehicle = dispatcher.with_wishes({})};
      const Route first = built.router.route(request).value_or(Route{});
      searched += readiness(built.router, "", request.vehicle) == Readiness::kNew ? 1 : 0;
      built.router.prepare("", request.vehicle);
      const Route second = built.router.route(request).value_or(Route{});
      for (const double Route::*figure : {&Route::weight, &Route::duration_s, &Route::distance_m})
        EXPECT_NEAR(first.*figure, second.*figure, 1e-6);
    }
  }
  EXPECT_GT(searched, for_these_seeds(200));
}

TEST(FleetOracle, ZonesBindAsARequestsAreasDoInTheirHours) {
  for (unsigned seed = 370; seed < 378; seed += kSeedStep) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    BuiltTown built(seed, 7, true);
    Dispatcher dispatcher(built, seed);
    Vehicle same = dispatcher.with_wishes({.avoid = dispatcher.random_vehicle().avoid});
    same = {.avoid = same.avoid, .area_factors = same.area_factors, .destination_only = same.destination_only};
    std::vector<Zone> zones;
    const auto add = [&](const std::vector<Polygon>& area, ZoneRule rule, double factor) {
      zones.push_back({std::to_string(zones.size()), area, rule, factor, "08:00-09:00"});
    };
    for (const Polygon& area : same.avoid) add({area}, ZoneRule::kAvoid, 1);
    for (const Polygon& area : same.destination_only) add({area}, ZoneRule::kDestinationOnly, 1);
    for (const auto& [area, factor] : same.area_factors) add(area, ZoneRule::kNone, factor);
    const Router zoned(built.scratch / "dataset", {.zones = zones});
    const Oracle oracle(built.town, same);
    for (int trip = 0; trip < 12; ++trip) {
      const std::vector<int> stops = built.random_stops(2);
      const auto at = [&](const char* time) {
        const Timing timing = {.depart_at = parse_time(time),
                               .clock = trip % 2 == 0 ? Clock::kRunning : Clock::kFrozen};
        return route_exactly(zoned, {.points = built.points(stops), .timing = timing}).value_or(Route{.weight = -1});
      };
      const double expected = oracle.best_weight(stops, false);
      const double always = route_exactly(zoned, {.points = built.points(stops)}).value_or(Route{.weight = -1}).weight;
      EXPECT_NEAR(always, std::isfinite(expected) ? expected : -1, tolerance_for(oracle, stops));
      EXPECT_NEAR(at("2090-05-02T08:10").weight, always, 0.1);
      const Route plain = route_exactly(built.router, {.points = built.points(stops)}).value_or(Route{.weight = -1});
      if (plain.weight < 3600) {
        EXPECT_NEAR(at("2090-05-02T11:00").weight, plain.weight, 0.1);
      }
    }
  }
}

// Large enough for many blocks, and for fronts that are pruned.
TEST(FleetOracle, PartialUpdatesEqualAFreshStartOnEveryInstructionSet) {
  BuiltTown built(400, 40, true);
  Dispatcher dispatcher(built, 400);
  const std::vector<Point> points = built.points(built.random_stops(18));
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    const Vehicle vehicle = dispatcher.random_vehicle();
    for (const int rows : {200, 2}) {
      built.router.prepare("", vehicle);
      dispatcher.send_random_update(rows);
    }
    check_table_against_routes(built.router, points, vehicle);
    const Comparison comparison = built.router.compare(
        {.vehicle = vehicle, .algorithms = {Algorithm::kCh, Algorithm::kAlt, Algorithm::kHpa}, .queries = 60});
    for (const AlgorithmFigures& figures : comparison.algorithms) EXPECT_EQ(figures.mismatches, 0);
    const TableRequest request = {.points = points, .vehicle = vehicle, .measures = Measures::kBoth};
    EXPECT_EQ(built.router.table(request).distances_m,
              Router(built.scratch / "dataset", {.threads = 1}).table(request).distances_m);
    const Oracle oracle(built.town, vehicle, dispatcher.speeds());
    check_fleet_trip(built, oracle, vehicle, built.random_stops(2));
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Threads, QueriesSeeAllOfAnUpdateOrNone) {
  BuiltTown built(9, 14, true);
  const std::vector<Point> points = built.points(built.random_stops(20));
  std::array<TrafficUpdate, 2> updates;
  for (std::size_t way = 0; way < built.town.ways.size(); ++way)
    updates[way % 2].speeds.push_back(
        {Way{static_cast<std::int64_t>(way) + 1}, way % 17 == 0 ? 0 : 7.0 + static_cast<double>(way % 90)});
  const std::array<Vehicle, 4> vehicles = {{{}, {.height_m = 3}, {.weight_t = 9}, {.exclude = {Exclude::kToll}}}};
  const Router router(built.scratch / "dataset", {.presets = {{"van", "car", vehicles[1]}}, .vehicle_cache_mb = 0});
  std::array<std::array<std::vector<double>, 2>, vehicles.size()> expected;
  for (std::size_t state = 0; state < updates.size(); ++state) {
    router.update_traffic(updates[state]);
    for (std::size_t i = 0; i < vehicles.size(); ++i)
      expected[i][state] = router.table({.points = points, .vehicle = vehicles[i]}).durations_s;
  }
  ASSERT_NE(expected[0][0], expected[0][1]);
  router.prepare("van");

  std::atomic<int> answers = 0;
  std::vector<std::jthread> threads;
  threads.reserve(vehicles.size());
  for (std::size_t i = 0; i < vehicles.size(); ++i) {
    threads.emplace_back([&, i](const std::stop_token& stop) {
      for (; !stop.stop_requested(); ++answers) {
        const TableRows rows = router.table_rows({.points = points, .vehicle = vehicles[i]});
        std::vector<double> cells(points.size() * points.size());
        rows.compute(0, points.size(), Measures::kDurations, [&](const TableRow& row) {
          std::ranges::copy(row.durations_s, &cells[row.index * points.size()]);
        });
        EXPECT_EQ(cells, expected[i][(rows.stats().traffic_version + 1) % 2]);
        router.route({.points = {points[0], points[1]},
                      .vehicle = vehicles[i],
                      .algorithm = kAlgorithms[answers % kAlgorithms.size()]});
      }
    });
  }
  for (int round = 0; round < 20 || answers < 40; ++round) {
    router.update_traffic(updates[round % 2]);
    EXPECT_EQ(readiness(router, "van"), Readiness::kReady);
    EXPECT_EQ(router.table({.profile = "van", .points = points}).durations_s, expected[1][round % 2]);
  }
}

}  // namespace
}  // namespace waymark::test
