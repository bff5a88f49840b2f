#include "tests/benchmarks/family.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "engine/base/stopwatch.h"
#include "tests/benchmarks/workload.h"
#include "waymark/router.h"

namespace waymark {
namespace {

// One benchmark's router, points and times.
class Trial {
 public:
  Trial(const std::string& dataset, const std::vector<Point>& points)
      : dataset_(dataset), points_(points), router_(dataset, {.threads = 1, .save_traffic = false}) {}

  void slices() {
    constexpr std::uint64_t kSlice = 1000;
    for (const Algorithm algorithm : {Algorithm::kAlt, Algorithm::kDijkstra}) {
      const std::string name(to_string(algorithm));
      warm_up(algorithm);
      for (std::size_t i = 0; i < 200; ++i) time(name + " whole", [&] { return router_.route(trip(i, algorithm)); });
      for (std::size_t i = 0; i < 200; ++i) {
        time(name + " in slices", [&] {
          RouteSearch search = router_.start_route(trip(i, algorithm));
          while (!time(name + " slice", [&] { return search.advance(kSlice); })) continue;
          return search;
        });
      }
    }
    for (std::size_t i = 0; i < 200; ++i) time("ch", [&] { return router_.route(trip(i)); });
  }

  void hpa_after_closures() {
    const std::vector<LiveSpeed> closures = random_closures(dataset_, 200, 1);
    time("hpa prepares", [&] { return router_.route(trip(0, Algorithm::kHpa)); });
    router_.prepare("");
    for (std::size_t first = 0; first + 10 <= closures.size(); first += 10) {
      const auto ten = std::span(closures).subspan(first, 10);
      time("update", [&] { return router_.update_traffic({.speeds = {ten.begin(), ten.end()}}); });
      for (const Algorithm algorithm : {Algorithm::kHpa, Algorithm::kCh, Algorithm::kAstar})
        time(std::string(to_string(algorithm)), [&] { return router_.route(trip(first, algorithm)); });
    }
  }

  // Each vehicle drives a third of its route, meets a closure just ahead, then one far ahead, then a large feed.
  void replanner() {
    const std::vector<LiveSpeed> feed = random_speeds(dataset_, 0.05, 1);
    router_.prepare("");
    router_.replanner({.destination = points_.at(0)}).route_from(points_.at(0));  // Loads what it needs.
    for (std::size_t i = 0; i < 30; ++i) {
      router_.update_traffic({});
      RouteRequest request = trip(i);
      Replanner replanner = router_.replanner({.destination = request.points[1]});
      const auto replan = [&](const std::string& event) {
        const auto by_ch = [&] { return time(event + " ch", [&] { return router_.route(request); }); };
        if (i % 2 == 0) by_ch();  // Whichever goes second finds warmer caches.
        time(event, [&] { return replanner.route_from(request.points[0]); });
        if (i % 2 == 1) by_ch();
      };
      const auto close = [&](std::size_t percent_ahead) {
        const auto route = router_.route({.points = request.points, .annotations = true});
        if (!route) return;
        const std::vector<Piece>& pieces = route->legs[0].pieces;
        const Piece& piece = pieces[pieces.size() * percent_ahead / 100];
        router_.update_traffic(
            {.speeds = {{NodePair{piece.from_node, piece.to_node}, 0}}, .mode = TrafficMode::kMerge});
      };
      const std::vector<Coordinate> line = router_.route(request).value_or(Route{}).geometry;
      replan("first");
      for (std::size_t point = 10; point < line.size() / 3; point += 10) {
        request.points[0] = line[point];
        replan("move");
      }
      close(5);
      replan("near closure");
      close(75);
      replan("far closure");
      router_.update_traffic({.speeds = feed, .mode = TrafficMode::kMerge});
      // Higher speeds break the landmarks' bounds. The first search that needs them pays for all.
      time("landmarks", [&] { return router_.route(trip(1000, Algorithm::kAlt)); });
      replan("feed");
    }
  }

  void flow_field() {
    constexpr std::size_t kVehicles = 1000;
    router_.flow_field({.destination = points_.at(0)}).at(points_.at(1));
    for (std::size_t i = 0; i < 10; ++i) {
      const Point& depot = points_.at(i);
      const auto vehicles = std::span(points_).subspan((i + 1) * kVehicles, kVehicles);
      const FlowField field = time("make", [&] { return router_.flow_field({.destination = depot}); });
      for (const Point& from : vehicles) time("at", [&] { return field.at(from); });
      for (const Point& from : vehicles) time("route", [&] { return field.route_from(from); });
      for (const Point& from : vehicles)
        time("at ch", [&] { return router_.route({.points = {from, depot}, .overview = Overview::kNone}); });
      for (const Point& from : vehicles) time("route ch", [&] { return router_.route({.points = {from, depot}}); });
      TableRequest column = {.points = {vehicles.begin(), vehicles.end()}, .destinations = {kVehicles}};
      column.points.push_back(depot);
      time("table", [&] { return router_.table(column); });
    }
  }

  // No two requests have quite the same wishes, so none gets a metric.
  void one_off_routes() {
    constexpr std::size_t kTrips = 1000;
    const std::map<std::string, std::map<std::string, double>> cases = {
        {"residential:1.5,toll:1.5", {{"residential", 1.5}, {"toll", 1.5}}},
        {"residential:3", {{"residential", 3}}},
        {"motorway:1.2", {{"motorway", 1.2}}},
        {"motorway:1.5", {{"motorway", 1.5}}},
        {"primary:0.9", {{"primary", 0.9}}}};
    router_.route({.points = trip(kTrips).points, .vehicle = {.factors = {{"toll", 2}}}});
    for (std::size_t i = 0; i < kTrips; ++i) time("plain", [&] { return router_.route(trip(i)); });
    for (const auto& [name, factors] : cases) {
      for (std::size_t i = 0; i < kTrips; ++i) {
        RouteRequest request = trip(i);
        for (const auto& [road, factor] : factors)
          request.vehicle.factors[road] = factor + 1e-6 * static_cast<double>(i);
        time(name, [&] { return router_.route(request); });
      }
    }
    for (std::size_t i = 0; i < kTrips; ++i) {
      RouteRequest request = trip(i);
      const auto [lon, lat] = request.points[1].location;
      request.vehicle.destination_only = {{{{lon - 0.01, lat - 0.005}, {lon + 0.01, lat - 0.005}, {lon, lat + 0.01}}}};
      time("destination_only", [&] { return router_.route(request); });
    }
    const RouteRequest recurring = {.points = trip(0).points, .vehicle = {.factors = {{"residential", 3}}}};
    time("metric", [&] { return router_.table({.points = recurring.points, .vehicle = recurring.vehicle}); });
    for (std::size_t i = 0; i < kTrips; ++i)
      time("recurring", [&] { return router_.route({.points = trip(i).points, .vehicle = recurring.vehicle}); });
  }

  void report(benchmark::State& state) {
    for (auto& [name, times] : microseconds_) {
      std::ranges::sort(times);
      state.counters[name] = std::reduce(times.begin(), times.end()) / static_cast<double>(times.size());
      state.counters[name + " median"] = times[times.size() / 2];
      state.counters[name + " p99"] = times[times.size() * 99 / 100];
    }
  }

 private:
  RouteRequest trip(std::size_t i, Algorithm algorithm = Algorithm::kCh) const {
    return {.points = {points_.at(2 * i), points_.at(2 * i + 1)}, .algorithm = algorithm};
  }

  void warm_up(Algorithm algorithm) const { router_.route(trip(1000, algorithm)); }

  template <class Work>
  std::invoke_result_t<Work> time(const std::string& name, const Work& work) {
    const Stopwatch stopwatch;
    auto result = work();
    const double seconds = stopwatch.seconds();
    microseconds_[name].push_back(seconds * 1e6);
    return result;
  }

  const std::string& dataset_;
  const std::vector<Point>& points_;
  Router router_;
  std::map<std::string, std::vector<double>> microseconds_;
};

}  // namespace

void register_family(const std::string& dataset, const std::vector<Point>& points) {
  for (const auto& [name, run] : {std::pair{"family/slices", &Trial::slices},
                                  {"family/hpa", &Trial::hpa_after_closures},
                                  {"family/replanner", &Trial::replanner},
                                  {"family/preferences", &Trial::one_off_routes},
                                  {"family/flow_field", &Trial::flow_field}}) {
    benchmark::RegisterBenchmark(name, [dataset, points, run = run](benchmark::State& state) {
      Trial trial(dataset, points);
      while (state.KeepRunning()) (trial.*run)();
      trial.report(state);
    })->Iterations(1);
  }
}

}  // namespace waymark
