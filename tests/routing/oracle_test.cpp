#include "tests/support/oracle.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <cmath>
#include <thread>

#include "engine/store/store.h"
#include "preprocess/ch/dissected.h"
#include "tests/support/built_town.h"
#include "tests/support/random_graph.h"

namespace waymark::test {
namespace {

// The engine rounds each arc and turn to a centisecond.
constexpr double kRoundingS = 0.6;

// Returns whether there is a route.
bool check_trip(const BuiltTown& built, const Oracle& oracle, const std::vector<int>& stops, bool continue_straight) {
  SCOPED_TRACE(fmt::format("stops {}, continue_straight {}", stops, continue_straight));
  const double expected = oracle.best_weight(stops, continue_straight);
  for (const Algorithm algorithm : kAlgorithms) {
    SCOPED_TRACE(to_string(algorithm));
    const auto route = built.router.route(
        {.points = built.points(stops), .algorithm = algorithm, .continue_straight = continue_straight});
    EXPECT_EQ(route.has_value(), std::isfinite(expected));
    if (!route) continue;
    EXPECT_NEAR(route->weight, expected, kRoundingS);
    // A replay knows nothing of stops, so it suits routes that never turn round at one.
    if (stops.size() == 2) {
      EXPECT_NEAR(oracle.replay(route->geometry), expected, kRoundingS);
    }
  }
  return std::isfinite(expected);
}

TEST(Oracle, EveryAlgorithmFindsTheLightestLegalRoute) {
  int routes = 0;
  std::uint64_t restrictions = 0;
  for (unsigned seed = 0; seed < 40; seed += kSeedStep) {
    SCOPED_TRACE(seed);
    BuiltTown built(seed, 4 + static_cast<int>(seed % 5));
    ASSERT_TRUE(built.report.skipped_restrictions.empty()) << built.report.skipped_restrictions[0].reason;
    restrictions += built.report.dataset.profiles[0].restrictions;
    const Oracle oracle(built.town);
    for (int trip = 0; trip < 25; ++trip) routes += check_trip(built, oracle, built.random_stops(2), false) ? 1 : 0;
  }
  EXPECT_GT(routes, for_these_seeds(400));
  EXPECT_GT(restrictions, for_these_seeds(500));
}

TEST(Oracle, LegsThroughStopsAreChosenTogether) {
  int routes = 0;
  for (unsigned seed = 100; seed < 130; seed += kSeedStep) {
    SCOPED_TRACE(seed);
    BuiltTown built(seed, 4 + static_cast<int>(seed % 3));
    const Oracle oracle(built.town);
    for (int trip = 0; trip < 24; ++trip)
      routes += check_trip(built, oracle, built.random_stops(3 + trip % 3), trip % 2 == 0) ? 1 : 0;
  }
  EXPECT_GT(routes, for_these_seeds(150));
}

TEST(Oracle, AlternativesAreLegalAndCostWhatTheySay) {
  int found = 0;
  for (unsigned seed = 150; seed < 156; seed += kSeedStep) {
    SCOPED_TRACE(seed);
    BuiltTown built(seed, 12, true);
    const Vehicle vehicle = {.height_m = 1 + seed % 2};
    const Oracle oracle(built.town, vehicle);
    for (int trip = 0; trip < 60; ++trip) {
      const auto route = built.router.route({.points = built.points(built.random_stops(2)),
                                             .vehicle = vehicle,
                                             .snapping = Snapping::kAny,
                                             .alternatives = 3});
      if (!route || route->waypoints[0].distance_m + route->waypoints[1].distance_m > 0.1) continue;
      for (const Route& other : route->alternatives) {
        EXPECT_NEAR(oracle.replay(other.geometry), other.weight, kRoundingS);
        EXPECT_GE(other.weight, route->weight);
        EXPECT_LE(other.duration_s, 1.3 * route->duration_s);
        ++found;
      }
    }
  }
  EXPECT_GE(found, for_these_seeds(10));
}

TEST(Oracle, TableCellsEqualRoutesOnEveryInstructionSet) {
  unsigned seed = 200;
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (const int side : {4, 9, 18}) {
      SCOPED_TRACE(fmt::format("{}, seed {}", hwy::TargetName(target), ++seed));
      BuiltTown built(seed, side);
      check_table_against_routes(built.router, built.points(built.random_stops(37)));
      EXPECT_EQ(built.router.compare({.queries = 50}).algorithms[3].mismatches, 0);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Oracle, DimacsWeightsAreKeptAndTiesBreakAlike) {
  for (unsigned seed = 0; seed < 12; seed += kSeedStep) {
    SCOPED_TRACE(seed);
    RandomGraph graph(seed, 9, RandomGraph::kLeaps);
    const std::size_t count = graph.points.size();
    std::vector<std::vector<double>> weights(count, std::vector<double>(count, INFINITY));
    for (std::size_t vertex = 0; vertex < count; ++vertex) weights[vertex][vertex] = 0;
    for (const auto [tail, head, weight] : graph.arcs)
      weights[tail][head] = std::min<double>(weights[tail][head], weight);
    for (std::size_t via = 0; via < count; ++via) {
      for (auto& row : weights) {
        for (std::size_t to = 0; to < count; ++to) row[to] = std::min(row[to], row[via] + weights[via][to]);
      }
    }

    const Scratch scratch;
    const BuildReport report = graph.build_in(scratch);
    EXPECT_EQ(report.dataset.profiles[0].name, "graph");
    EXPECT_EQ(report.dataset.profiles[0].vertices, count);
    const Router router(scratch / "dataset");
    for (int trip = 0; trip < 200; ++trip) {
      const std::size_t from = graph.random_vertex();
      const std::size_t to = graph.random_vertex();
      const Route route = required(router.route(
          {.points = {graph.points[from], graph.points[to]}, .algorithm = kAlgorithms[trip % kAlgorithms.size()]}));
      EXPECT_EQ(route.weight, weights[from][to] / 100);
    }
    check_table_against_routes(router, {graph.points.begin(), graph.points.begin() + 40});
    EXPECT_GT(verify(scratch / "dataset").routes, 0);
  }
}

TEST(Oracle, AGridIsContractedAsItIsDissected) {
  for (unsigned seed = 0; seed < 6; seed += kSeedStep) {
    SCOPED_TRACE(seed);
    const RandomGraph graph(seed, 34, seed % 3 == 2 ? RandomGraph::kLengths : RandomGraph::kTies);
    const Scratch scratch;
    graph.build_in(scratch);
    ASSERT_TRUE(is_grid_like(StoreReader(scratch / "dataset").read<Dissection>("graph")));
    const Router router(scratch / "dataset");
    EXPECT_EQ(router.compare({.algorithms = {Algorithm::kDijkstra, Algorithm::kCh}, .queries = 500})
                  .algorithms.at(1)
                  .mismatches,
              0);
    check_table_against_routes(router, {graph.points.begin(), graph.points.begin() + 40});
    EXPECT_GT(verify(scratch / "dataset").routes, 0);
  }
}

TEST(Threads, DatasetsDoNotDependOnTheirNumber) {
  const Scratch scratch;
  const auto map = scratch.write("town.osm", RandomTown(7, 40).xml());
  const std::string version = build_in(scratch, {map}, {.threads = 1}).dataset.version;
  for (const unsigned threads : {2, 3, 8})
    EXPECT_EQ(build_in(scratch, {map}, {.threads = threads}).dataset.version, version);
  EXPECT_NE(build_in(scratch, {map}, {.landmarks = 3}).dataset.version, version);
}

TEST(Threads, ShareOneRouter) {
  BuiltTown built(8, 12);
  const std::vector<Point> points = built.points(built.random_stops(40));
  const std::vector<double> expected = built.router.table({.points = points}).durations_s;
  const Router cold(built.scratch / "dataset");
  std::vector<std::jthread> threads;
  threads.reserve(6);
  for (std::size_t i = 0; i < 6; ++i) {
    threads.emplace_back([&, i] {
      for (std::size_t to = 0; to < points.size(); ++to) {
        const auto route = cold.route({.points = {points[i], points[to]},
                                       .algorithm = kAlgorithms[to % kAlgorithms.size()],
                                       .annotations = true});
        EXPECT_EQ(route.has_value(), std::isfinite(expected[i * points.size() + to]));
        EXPECT_EQ(cold.table({.points = points}).durations_s, expected);
      }
    });
  }
}

}  // namespace
}  // namespace waymark::test
