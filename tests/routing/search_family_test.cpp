// Weighted A*, searches in slices, HPA* and ALT on two threads. The oracle's tests run the last two as well.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/runtime/reloadable_dataset.h"
#include "tests/support/dispatcher.h"
#include "tests/support/random_graph.h"

namespace waymark::test {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

RouteRequest by(Algorithm algorithm, RouteRequest request) {
  request.algorithm = algorithm;
  return request;
}

TEST(WeightedAstar, StaysLegalAndWithinItsBound) {
  int heavier = 0;
  for (unsigned seed = 500; seed < 506; seed += kSeedStep) {
    BuiltTown built(seed, 12);
    const Oracle oracle(built.town);
    for (int trip = 0; trip < 40; ++trip) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", trip " << trip);
      RouteRequest request = {.points = built.points(built.random_stops(trip < 30 ? 2 : 4)),
                              .continue_straight = trip % 2 == 0};
      const auto best = built.router.route(by(Algorithm::kDijkstra, request));
      request.epsilon = std::array{1.05, 1.3, 3.0, 100.0, 2.0}[trip % 5];
      for (const Algorithm algorithm : {Algorithm::kAstar, Algorithm::kAlt}) {
        const auto route = built.router.route(by(algorithm, request));
        ASSERT_EQ(route.has_value(), best.has_value());
        if (!route) continue;
        EXPECT_EQ(best->epsilon, 1);
        EXPECT_EQ(route->epsilon, request.epsilon);
        EXPECT_GE(route->weight, best->weight - 1e-6);
        EXPECT_LE(route->weight, request.epsilon * best->weight);
        EXPECT_LE(route->weight - route->duration_s, best->weight - best->duration_s + 1800)
            << "It enters a private road.";
        if (request.points.size() == 2) {
          EXPECT_NEAR(oracle.replay(route->geometry), route->weight, 0.6);
        }
        heavier += route->weight > best->weight + 1e-6 ? 1 : 0;
      }
    }
  }
  EXPECT_GE(heavier, for_these_seeds(20));
}

TEST(WeightedAstar, KeepsItsBoundWhereRoundingMatters) {
  for (const unsigned seed : {0, 1}) {
    const Scratch scratch;
    RandomGraph(seed, 20, RandomGraph::kTies).build_in(scratch);
    const Router router(scratch / "dataset");
    const auto figures = [&](double epsilon) {
      return router.compare({.algorithms = {Algorithm::kAlt}, .queries = 100, .epsilon = epsilon}).algorithms[0];
    };
    for (const double epsilon : {1.1, 1.5, 4.0}) {
      EXPECT_EQ(figures(epsilon).mismatches, 0);
      EXPECT_LE(figures(epsilon).worst_ratio, epsilon);
    }
    EXPECT_EQ(figures(1).worst_ratio, 1);
    EXPECT_GT(figures(4).mean_ratio, 1);
  }
}

TEST(WeightedAstar, SettlesFewerOnRealRoads) {
  const Scratch scratch;
  build_in(scratch, {sample_map()}, {.landmarks = 4});
  const Router router(scratch / "dataset");
  for (const Algorithm algorithm : {Algorithm::kAstar, Algorithm::kAlt}) {
    const auto settled = [&](double epsilon) {
      return router.compare({.algorithms = {algorithm}, .queries = 200, .epsilon = epsilon}).algorithms[0].mean_settled;
    };
    EXPECT_LT(settled(1.2), settled(1)) << to_string(algorithm);
    EXPECT_LT(settled(3), settled(1.2)) << to_string(algorithm);
  }
}

TEST(WeightedAstar, NeverCutsThroughAPrivateRoad) {
  // The legal way first leads so far off that, to a greedy search, the hour's penalty looks the smaller evil.
  const SketchMap map({"p                 q a b c d\n\nr                         s",
                       {{"qab", ""}, {"bc", "access=private"}, {"cd", ""}, {"qprsd", ""}}});
  const RouteRequest request = {.points = map.points("ad"), .algorithm = Algorithm::kAstar, .epsilon = 100};
  EXPECT_EQ(required(map.router().route(request)).weight, map.route("ad").weight);
  EXPECT_EQ(map.path("ad"), "aqprsd");
}

TEST(WeightedAstar, RefusesWhatItCannotHonour) {
  const SketchMap map({"a b", {{"ab", ""}}});
  const auto refusal = [&](RouteRequest request) {
    request.points = map.points("ab");
    return [&map, request] { map.router().route(request); };
  };
  for (const double epsilon : std::array<double, 5>{0.2, -1, 101, NAN, INFINITY})
    EXPECT_THAT(refusal({.algorithm = Algorithm::kAlt, .epsilon = epsilon}),
                ThrowsMessage<Error>(HasSubstr("1 to 100")));
  EXPECT_THAT(refusal({.epsilon = 2}), ThrowsMessage<Error>(HasSubstr("astar or alt, not ch")));
  EXPECT_THAT(refusal({.algorithm = Algorithm::kAlt, .alternatives = 1, .epsilon = 2}),
              ThrowsMessage<Error>(HasSubstr("Alternatives")));
}

// Returns the number of slices.
int check_slices(const Router& router, const RouteRequest& request, std::uint64_t slice) {
  RouteSearch search = router.start_route(request);
  int slices = 0;
  for (bool is_over = false; !is_over; ++slices) {
    const std::uint64_t before = search.stats().settled;
    is_over = search.advance(slice);
    if (request.algorithm != Algorithm::kCh) {
      EXPECT_LE(search.stats().settled - before, slice);
    }
  }
  EXPECT_TRUE(search.advance(slice));
  const auto whole = router.route(request.epsilon > 1 ? request : by(Algorithm::kDijkstra, request));
  EXPECT_EQ(search.route().has_value(), whole.has_value());
  if (const auto& route = search.route(); route && whole) {
    EXPECT_NEAR(route->weight, whole->weight, 1e-6);
  }
  return slices;
}

TEST(RouteSearch, SlicesKeepTheirBudgetAndEndAsDijkstraDoes) {
  for (unsigned seed = 510; seed < 514; seed += kSeedStep) {
    BuiltTown built(seed, 9);
    for (const Algorithm algorithm : kAlgorithms) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", " << to_string(algorithm));
      int slices = 0;
      for (std::size_t trip = 0; trip < 8; ++trip) {
        const double epsilon = algorithm == Algorithm::kAstar && trip % 2 == 1 ? 2 : 1;
        slices += check_slices(
            built.router,
            {.points = built.points(built.random_stops(2 + trip % 3)), .algorithm = algorithm, .epsilon = epsilon},
            1 + 3 * trip);
      }
      EXPECT_GT(slices, 8);
    }
  }
}

TEST(RouteSearch, KeepsItsTrafficAndOutlivesItsRouter) {
  const SketchMap map({"a b c d", {{"ab", ""}, {"bc", ""}, {"cd", ""}}});
  const double weight = map.route("ad").weight;
  std::optional<Router> router(std::in_place, map.dataset(), RouterOptions{.save_traffic = false});
  RouteSearch search = router->start_route({.points = map.points("ad"), .algorithm = Algorithm::kDijkstra});
  EXPECT_FALSE(search.advance(0));
  EXPECT_THAT([&] { search.route(); }, ThrowsMessage<Error>(HasSubstr("not over")));
  EXPECT_EQ(router->update_traffic({.speeds = {{NodePair{'b', 'c'}, 0}}}).applied, 1);
  router.reset();
  EXPECT_TRUE(search.advance(100));
  EXPECT_EQ(required(search.route()).weight, weight);
}

TEST(Hpa, CrossesCellsAndRecomputesOnlyThoseThatTrafficTouches) {
  BuiltTown built(520, 44);
  const Oracle oracle(built.town);
  std::uint64_t by_cells = 0;
  std::uint64_t by_roads = 0;
  for (int trip = 0; trip < 30; ++trip) {
    SCOPED_TRACE(trip);
    RouteRequest request = {.points = built.points(built.random_stops(2)), .snapping = Snapping::kAny};
    const auto best = built.router.route(by(Algorithm::kAstar, request));
    const auto route = built.router.route(by(Algorithm::kHpa, request));
    ASSERT_EQ(route.has_value(), best.has_value());
    if (!route) continue;
    EXPECT_EQ(route->weight, best->weight);
    EXPECT_NEAR(oracle.replay(route->geometry), best->weight, 0.6);
    request.overview = Overview::kNone;
    EXPECT_EQ(required(built.router.route(by(Algorithm::kHpa, request))).distance_m, route->distance_m);
    by_cells += route->stats.settled;
    by_roads += best->stats.settled;
  }
  EXPECT_LT(2 * by_cells, by_roads);

  ReloadableDataset dataset(built.scratch / "dataset", {.save_traffic = false});
  const Context before = dataset.context_of(RouteRequest{});
  const Metric& cells = before.graph->cell_metric();
  const std::vector<int>& spots = built.town.ways[built.town.ways.size() / 2].spots;
  ASSERT_EQ(dataset.update(TrafficUpdate{.speeds = {{NodePair{spots[0] + 1, spots[3] + 1}, 1}}}).applied, 1);
  const Context after = dataset.context_of(RouteRequest{});
  int kept = 0;
  int recomputed = 0;
  for (std::size_t i = 0; i < cells.blocks.size(); ++i) {
    if (cells.blocks[i]) ++(cells.blocks[i] == after.graph->cell_metric().blocks[i] ? kept : recomputed);
  }
  EXPECT_EQ(recomputed, 1);
  EXPECT_GT(kept, 4);
}

TEST(Threads, TwoOrOneGiveAltTheSameSearchOnAGraphOfManyCells) {
  for (unsigned seed = 0; seed < 2; seed += kSeedStep) {
    const Scratch scratch;
    RandomGraph(seed, 56, RandomGraph::kTies).build_in(scratch);
    const CompareRequest request = {.algorithms = {Algorithm::kParallelAlt, Algorithm::kHpa}, .queries = 60};
    const Comparison two = Router(scratch / "dataset", {.threads = 2}).compare(request);
    const Comparison one = Router(scratch / "dataset", {.threads = 1}).compare(request);
    for (std::size_t i = 0; i < request.algorithms.size(); ++i) {
      EXPECT_EQ(two.algorithms[i].mismatches, 0);
      EXPECT_EQ(two.algorithms[i].mean_settled, one.algorithms[i].mean_settled);
    }
  }
}

}  // namespace
}  // namespace waymark::test
