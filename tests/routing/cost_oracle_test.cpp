#include <fmt/format.h>
#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <numeric>
#include <thread>

#include "tests/support/built_town.h"
#include "tests/support/dispatcher.h"

namespace waymark::test {
namespace {

using testing::HasSubstr;

void check_against_table(const Router& router, const CostOracleRequest& request) {
  const Table table = router.table({.points = request.points,
                                    .vehicle = request.vehicle,
                                    .measures = Measures::kBoth,
                                    .snapping = request.snapping,
                                    .timing = request.timing});
  const CostOracle oracle = router.cost_oracle(request);
  const std::size_t size = request.points.size();
  constexpr std::size_t kCount = 4;
  const auto neighbours = oracle.nearest(kCount);
  for (std::size_t from = 0; from < size; ++from) {
    std::vector<double> soonest;
    for (std::size_t to = 0; to < size; ++to) {
      const auto [duration_s, distance_m] = oracle.cost(from, to);
      ASSERT_EQ(std::pair(duration_s, distance_m),
                std::pair(table.durations_s[from * size + to], table.distances_m[from * size + to]))
          << from << " to " << to;
      if (to != from && std::isfinite(duration_s)) soonest.push_back(duration_s);
    }
    std::ranges::sort(soonest);
    soonest.resize(std::min(kCount, soonest.size()));
    std::vector<double> found;
    std::set<std::size_t> listed = {from};
    for (const auto [stop, duration_s, distance_m] : neighbours[from]) {
      found.push_back(duration_s);
      EXPECT_TRUE(listed.insert(stop).second && table.distances_m[from * size + stop] == distance_m);
    }
    ASSERT_EQ(found, soonest) << from;
  }
}

// Stops share junctions and roads, and some face one way.
TEST(CostOracle, HasTheCellsOfTheTableForAnyVehicleAndTraffic) {
  const auto instruction_sets = hwy::SupportedAndGeneratedTargets();
  for (unsigned seed = 0; seed < 12; seed += kSeedStep) {
    hwy::SetSupportedTargetsForTest(instruction_sets[seed % instruction_sets.size()]);
    BuiltTown built(seed, 4 + static_cast<int>(seed), true);
    Dispatcher dispatcher(built, seed);
    CostOracleRequest request = {.points = built.points(built.random_stops(40)), .snapping = Snapping::kAny};
    for (std::size_t i = 0; i < 8; ++i) {
      Point facing = request.points[i];
      facing.bearing = Bearing{90.0 * static_cast<double>(i % 4), 60};
      request.points.push_back(facing);
    }
    for (int round = 0; round < 3; ++round) {
      SCOPED_TRACE(fmt::format("seed {}, round {}", seed, round));
      if (round == 1) dispatcher.send_random_update(20);
      if (round == 2) request.vehicle = dispatcher.random_vehicle();
      check_against_table(built.router, request);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Threads, AnOracleServesManyAndKeepsTheTrafficThatItWasMadeWith) {
  BuiltTown built(5, 10);
  const CostOracle oracle = built.router.cost_oracle({.points = built.points(built.random_stops(50))});
  std::vector<std::size_t> from(50);
  std::iota(from.begin(), from.end(), 0);
  const std::vector<std::size_t> to(from.rbegin(), from.rend());
  const std::vector<PairCost> before = oracle.costs(from, to);
  const auto ask = [&] {
    for (const std::size_t i : from) EXPECT_EQ(oracle.cost(from[i], to[i]).duration_s, before[i].duration_s);
  };
  const std::jthread other(ask);
  Dispatcher(built, 5).send_random_update(100);
  built.router.reload();
  ask();
}

TEST(CostOracle, RefusesWhatItCannotAnswer) {
  BuiltTown built(1, 4);
  const std::vector<Point> points = built.points(built.random_stops(3));
  const CostOracle oracle = built.router.cost_oracle({.points = points});
  const std::vector<std::size_t> stops = {0, 3};
  const auto refusal = [](const auto& call) { return error_of(ErrorCode::kInvalidOptions, call); };
  EXPECT_THAT(refusal([&] { oracle.costs(stops, stops); }), HasSubstr("Index 3 is out of range"));
  EXPECT_THAT(refusal([&] { oracle.costs(stops, {}); }), HasSubstr("2 sources for 0"));
  EXPECT_THAT(refusal([&] { built.router.cost_oracle({}); }), HasSubstr("at least one"));
  const Timing running = {.depart_at = parse_time("2030-01-08T08:00Z"), .clock = Clock::kRunning};
  EXPECT_THAT(refusal([&] { built.router.cost_oracle({.points = points, .timing = running}); }), HasSubstr("frozen"));
  EXPECT_THAT(error_of(ErrorCode::kTooBig, [&] { oracle.nearest(1001); }), HasSubstr("1 to 1000"));
}

}  // namespace
}  // namespace waymark::test
