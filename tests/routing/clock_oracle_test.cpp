#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "tests/support/built_town.h"
#include "tests/support/oracle.h"

namespace waymark::test {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::sys_seconds kEightOClock = std::chrono::sys_days(2090y / 5 / 2) + 8h;

struct TimedTown : BuiltTown {
  TimedTown(unsigned seed, int side) : BuiltTown(plan(seed, side), 1 + seed % 5) {
    if (const std::vector<Event> events = town.events(kEightOClock); !events.empty())
      router.update_events({.events = events});
  }

  static RandomTown plan(unsigned seed, int side) {
    RandomTown planned(seed, side);
    if (seed % 3 == 0) planned.add_limits_and_tolls();
    planned.add_timed_rules();
    if (seed % 2 == 0) planned.add_rush_hours();
    return planned;
  }

  // The oracle does not move a stop whose road is closed.
  std::vector<int> steady_stops(const Vehicle& vehicle) {
    const auto is_steady = [&](int spot) {
      const bool is_open =
          !router.nearest({.point = exactly(spot), .vehicle = vehicle, .snapping = Snapping::kAny}).empty();
      return is_open && std::ranges::all_of(town.spots[spot].ways,
                                            [&](const auto& entry) { return town.ways[entry.second].hours.to == 0; });
    };
    for (;;) {
      if (std::vector<int> stops = random_stops(2); std::ranges::all_of(stops, is_steady)) return stops;
    }
  }

  Point exactly(int spot) const {
    Point point = town.spots[spot].place;
    point.radius_m = 0.02;
    return point;
  }
};

// Tells whether the time made a difference.
bool check_timed_trip(TimedTown& built, const Vehicle& vehicle, int second, Clock clock) {
  const std::vector<int> stops = built.steady_stops(vehicle);
  SCOPED_TRACE(fmt::format("stops {} at {} s, clock {}", stops, second, static_cast<int>(clock)));
  RouteRequest request = {
      .points = {built.exactly(stops[0]), built.exactly(stops[1])}, .vehicle = vehicle, .snapping = Snapping::kAny};
  const double untimed = built.router.route(request).value_or(Route{.weight = INFINITY}).weight;
  request.timing = {.depart_at = Time::at(kEightOClock + std::chrono::seconds(second)), .clock = clock};
  const Route found = built.router.route(request).value_or(Route{.weight = INFINITY});
  for (const Algorithm algorithm : kAlgorithms) {
    request.algorithm = algorithm;
    EXPECT_EQ(built.router.route(request).value_or(Route{.weight = INFINITY}).weight, found.weight)
        << to_string(algorithm);
  }

  // The engine rounds each road's time, which may put it on the other side of a minute.
  std::vector<double> seen;
  for (const double error : {0.0, 0.1, -0.1}) {
    const Oracle oracle(built.town, vehicle, {}, {second + error, clock == Clock::kRunning});
    const auto agrees = [&](double weight) {
      return seen.emplace_back(weight) == found.weight || std::abs(weight - found.weight) < 1;
    };
    if (agrees(oracle.best_weight(stops, false)) && (found.legs.empty() || agrees(oracle.replay(found.geometry))))
      return std::abs(found.weight - untimed) > 1;
  }
  ADD_FAILURE() << fmt::format("the engine has {}, and the oracle {}", found.weight, seen);
  return false;
}

TEST(ClockOracle, EveryAlgorithmFindsTheRouteOfTimeDependentDijkstra) {
  int changed = 0;
  for (unsigned seed = 700; seed < 712; seed += kSeedStep) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    TimedTown built(seed, 6 + static_cast<int>(seed % 4));
    for (int trip = 0; trip < 40; ++trip) {
      const Vehicle vehicle = {.weight_t = trip % 3 == 0 ? 5 : 2};
      changed +=
          check_timed_trip(built, vehicle, 23 * trip - 120, trip % 4 == 0 ? Clock::kFrozen : Clock::kRunning) ? 1 : 0;
    }
  }
  EXPECT_GT(changed, for_these_seeds(80));
}

TEST(ClockOracle, FactorsAndPaceHoldAtEveryTime) {
  for (unsigned seed = 740; seed < 746; seed += kSeedStep) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    TimedTown built(seed, 7);
    for (int trip = 0; trip < 20; ++trip) {
      Vehicle vehicle = {.factors = {{"truck_route", 0.5}, {"toll", 2}}};
      if (trip % 2 == 0) vehicle.top_speed_kmh = 30;
      if (trip % 3 == 0) vehicle.duration_factor = trip % 2 == 0 ? 1.25 : 0.8;
      check_timed_trip(built, vehicle, 41 * trip - 120, trip % 5 == 0 ? Clock::kFrozen : Clock::kRunning);
    }
  }
}

TEST(ClockOracle, CellsEqualRoutesWithEitherClock) {
  for (unsigned seed = 720; seed < 726; seed += kSeedStep) {
    TimedTown built(seed, 9);
    for (const Clock clock : {Clock::kRunning, Clock::kFrozen}) {
      SCOPED_TRACE(fmt::format("seed {}, clock {}", seed, static_cast<int>(clock)));
      check_table_against_routes(built.router, built.points(built.random_stops(12)), {.weight_t = 5},
                                 {.depart_at = Time::at(kEightOClock + seed % 7 * 100s), .clock = clock});
    }
  }
}

TEST(ClockOracle, ADriveByATimeLeavesAtTheLastSecondAndItsPartsAddUp) {
  const auto instant = [](const std::optional<Time>& time) {
    return std::chrono::sys_seconds(required(time).local.time_since_epoch());
  };
  int routes = 0;
  for (unsigned seed = 730; seed < 734; seed += kSeedStep) {
    TimedTown built(seed, 8);
    for (int trip = 0; trip < 15; ++trip) {
      SCOPED_TRACE(fmt::format("seed {}, trip {}", seed, trip));
      const auto deadline = kEightOClock + 400s + trip * 47s;
      RouteRequest request = {.points = built.points(built.random_stops(3)),
                              .steps = true,
                              .annotations = true,
                              .timing = {.arrive_by = Time::at(deadline)}};
      request.points[1].service_s = 90;
      const std::optional<Route> route = built.router.route(request);
      if (!route) continue;
      ++routes;
      EXPECT_LE(instant(route->legs[1].arrival), deadline);
      EXPECT_EQ(instant(route->legs[1].departure) - instant(route->legs[0].arrival), 90s);
      for (const Leg& leg : route->legs) {
        double seconds = 0;
        for (const Step& step : leg.steps) seconds += step.duration_s;
        EXPECT_NEAR(seconds, leg.duration_s, 0.05);
      }
      request.timing = {.depart_at = route->legs[0].departure};
      request.algorithm = Algorithm::kDijkstra;
      EXPECT_EQ(required(built.router.route(request)).weight, route->weight);
      request.timing = {.depart_at = Time::at(instant(route->legs[0].departure) + 1s)};
      EXPECT_GT(1 + built.router.route(request).value_or(Route{INFINITY}).duration_s + 90,
                (deadline - instant(route->legs[0].departure)).count());
    }
  }
  EXPECT_GT(routes, for_these_seeds(20));
}

}  // namespace
}  // namespace waymark::test
