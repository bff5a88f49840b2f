// waymark_benchmarks DATASET [Google Benchmark's options]   times the library's calls and its kernels
// waymark_benchmarks DATASET --points                       prints the random places that it uses
// waymark_benchmarks DATASET --speeds SEED                  prints a traffic update for 5% of the roads
// waymark_benchmarks DATASET --closures SEED                prints one with 200 closures
// waymark_benchmarks DATASET --ways                         prints the ids of its ways

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <random>
#include <set>

#include "engine/cch/customization.h"
#include "engine/routing/routing_graph.h"
#include "engine/search/queue.h"
#include "engine/store/store.h"
#include "http/protocol/json.h"
#include "tests/benchmarks/family.h"
#include "tests/benchmarks/workload.h"
#include "waymark/router.h"

namespace waymark {
namespace {

constexpr std::size_t kPointCount = 20'000;
constexpr std::size_t kOracleStops = 100'000;
constexpr double kLiveShare = 0.05;

enum class Setting { kPlain, kVehicle, kTraffic };

struct Workload {
  std::string dataset;
  std::vector<Point> points;
  Setting setting = Setting::kPlain;

  Vehicle vehicle() const {
    return setting == Setting::kVehicle ? Vehicle{.height_m = 3.9, .weight_t = 18} : Vehicle();
  }

  Router open(std::int64_t threads = 0) const {
    Router router(dataset, {.threads = static_cast<unsigned>(threads), .save_traffic = false});
    if (setting == Setting::kVehicle) router.prepare("", vehicle());
    if (setting == Setting::kTraffic) router.update_traffic({{""}, random_speeds(dataset, kLiveShare, 1)});
    return router;
  }
};

void table(benchmark::State& state, const Workload& workload, Measures measures) {
  const Router router = workload.open(state.range(1));
  TableRequest request = {.vehicle = workload.vehicle(), .measures = measures};
  // Sources and destinations are different places.
  for (std::size_t i = 0; i < 2 * static_cast<std::size_t>(state.range(0)); ++i) {
    request.points.push_back(workload.points.at(i));
    (i % 2 == 0 ? request.sources : request.destinations).push_back(i);
  }
  while (state.KeepRunning()) benchmark::DoNotOptimize(router.table(request));
}

void route(benchmark::State& state, const Workload& workload, Overview overview) {
  const Router router = workload.open();
  for (std::size_t i = 0; state.KeepRunning(); i = (i + 2) % kPointCount) {
    benchmark::DoNotOptimize(router.route({.points = {workload.points.at(i), workload.points.at(i + 1)},
                                           .vehicle = workload.vehicle(),
                                           .overview = overview}));
  }
}

CostOracleRequest many_stops(const Workload& workload) {
  return {.points = random_points(workload.dataset, kOracleStops), .vehicle = workload.vehicle()};
}

void prepare_oracle(benchmark::State& state, const Workload& workload) {
  const Router router = workload.open();
  const CostOracleRequest request = many_stops(workload);
  while (state.KeepRunning())
    state.counters["bytes_a_stop"] = static_cast<double>(router.cost_oracle(request).bytes()) / kOracleStops;
}

// Each pair depends on the last one's answer, so that their waits for memory cannot overlap.
void oracle_pair(benchmark::State& state, const Workload& workload) {
  const CostOracle oracle = workload.open().cost_oracle(many_stops(workload));
  std::mt19937_64 random(1);
  for (std::uint64_t last = 0; state.KeepRunning();)
    last = std::bit_cast<std::uint64_t>(
        oracle.cost((random() ^ last) % kOracleStops, (random() ^ last) % kOracleStops).duration_s);
}

void oracle_batch(benchmark::State& state, const Workload& workload) {
  const CostOracle oracle = workload.open().cost_oracle(many_stops(workload));
  std::vector<std::size_t> stops(2 * kOracleStops);
  std::mt19937_64 random(1);
  while (state.KeepRunningBatch(kOracleStops)) {
    std::ranges::generate(stops, [&] { return random() % kOracleStops; });
    benchmark::DoNotOptimize(oracle.costs(std::span(stops).first(kOracleStops), std::span(stops).last(kOracleStops)));
  }
}

void oracle_neighbours(benchmark::State& state, const Workload& workload) {
  const CostOracle oracle = workload.open().cost_oracle(many_stops(workload));
  while (state.KeepRunning()) benchmark::DoNotOptimize(oracle.nearest(20));
}

void nearest(benchmark::State& state, const Workload& workload) {
  const Router router = workload.open();
  for (std::size_t i = 0; state.KeepRunning(); i = (i + 1) % kPointCount)
    benchmark::DoNotOptimize(router.nearest({.point = workload.points.at(i)}));
}

void customization(benchmark::State& state, const Workload& workload) {
  const StoreReader store(workload.dataset);
  const Workers workers(static_cast<unsigned>(state.range(0)));
  const ProfileData profile(store, store.manifest().info.profiles.front(), workers);
  const RoutingGraph graph(profile);
  const Dissection& dissection = profile.dissection();
  while (state.KeepRunning()) benchmark::DoNotOptimize(customize(dissection, graph.weighting(), workers));
}

void close_ten_roads(benchmark::State& state, const Workload& workload) {
  const Router router = workload.open();
  router.prepare("");
  const std::vector<LiveSpeed> closures = random_closures(workload.dataset, 1000, 1);
  for (std::size_t i = 0; state.KeepRunning();) {
    TrafficUpdate update = {.profiles = {""}};
    while (update.speeds.size() < 10 && !closures.empty()) update.speeds.push_back(closures[i++ % closures.size()]);
    router.update_traffic(update);
  }
}

void pull_cost_vectors(benchmark::State& state) {
  constexpr std::size_t kRows = 1024;
  const Array<CostVector> rows(kRows, CostVector{});
  std::vector<ChEdge> edges;
  edges.reserve(kRows);
  for (std::size_t i = 0; i < kRows; ++i) edges.push_back({id_at<Rank>(i * 389 % kRows), {1, 1, 1}});
  const VectorKernels kernels = VectorKernels::choose(state.range(0) != 0);
  CostVector best = CostVector::unreachable();
  while (state.KeepRunningBatch(kRows)) kernels.pull(best, edges, rows.data());
}

void queue_pop_and_push(benchmark::State& state) {
  std::minstd_rand random(1);
  Queue<VertexId> queue;
  for (std::int64_t i = 0; i < state.range(0); ++i) queue.push(random() % 1000, {});
  while (state.KeepRunning()) {
    const std::uint32_t key = queue.min_key();
    queue.pop();
    queue.push(key + random() % 1000, {});
  }
}

void json_number(benchmark::State& state) {
  std::array<char, http::kLongestNumber> text{};
  std::minstd_rand random(1);
  while (state.KeepRunning())
    benchmark::DoNotOptimize(http::write_tenths(text.data(), static_cast<double>(random() % 1'000'000) / 100));
}

BENCHMARK(pull_cost_vectors)->ArgName("distances")->Arg(0)->Arg(1);
BENCHMARK(queue_pop_and_push)->ArgName("size")->Arg(30)->Arg(3000);
BENCHMARK(json_number);

void print_csv(const std::vector<LiveSpeed>& speeds) {
  for (const LiveSpeed& speed : speeds)
    fmt::print("{},{},{}\n", std::get<NodePair>(speed.road).from, std::get<NodePair>(speed.road).to,
               speed.speed_kmh.value_or(0));
}

void print_ways(const std::string& dataset) {
  const StoreReader store(dataset);
  const auto& ways = store.shared_parts(store.manifest().info.profiles.front().name).geometry().way_ids;
  for (const std::int64_t way : std::set(ways.begin(), ways.end())) fmt::print("{}\n", way);
}

void register_queries(const std::string& prefix, const Workload& workload) {
  for (const auto& [name, measures] :
       {std::pair{"table/durations", Measures::kDurations}, {"table/both", Measures::kBoth}}) {
    benchmark::RegisterBenchmark((prefix + name).c_str(), table, workload, measures)
        ->ArgNames({"size", "cores"})
        ->ArgsProduct({{100, 1000}, {1, 2}})
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
  }
  for (const auto& [name, overview] : {std::pair{"route/none", Overview::kNone},
                                       {"route/simplified", Overview::kSimplified},
                                       {"route/full", Overview::kFull}})
    benchmark::RegisterBenchmark((prefix + name).c_str(), route, workload, overview)->Unit(benchmark::kMicrosecond);
  for (const auto& [name, measure, unit] : {std::tuple{"oracle/prepare", &prepare_oracle, benchmark::kSecond},
                                            {"oracle/pair", &oracle_pair, benchmark::kMicrosecond},
                                            {"oracle/batch", &oracle_batch, benchmark::kMicrosecond},
                                            {"oracle/neighbours", &oracle_neighbours, benchmark::kSecond}})
    benchmark::RegisterBenchmark((prefix + name).c_str(), measure, workload)->UseRealTime()->Unit(unit);
}

void run(const std::string& dataset, std::string_view mode, unsigned seed) {
  if (mode == "--ways") return print_ways(dataset);
  if (mode == "--speeds") return print_csv(random_speeds(dataset, kLiveShare, seed));
  if (mode == "--closures") return print_csv(random_closures(dataset, 200, seed));
  const Workload workload = {dataset, random_points(dataset, kPointCount)};
  if (mode == "--points") {
    for (const Point& point : workload.points) fmt::print("{:.6f},{:.6f}\n", point.location.lon, point.location.lat);
    return;
  }
  register_queries("plain/", workload);
  register_queries("vehicle/", {dataset, workload.points, Setting::kVehicle});
  register_queries("traffic/", {dataset, workload.points, Setting::kTraffic});
  benchmark::RegisterBenchmark("nearest", nearest, workload)->Unit(benchmark::kMicrosecond);
  benchmark::RegisterBenchmark("customization", customization, workload)
      ->ArgName("cores")
      ->Arg(1)
      ->Arg(2)
      ->UseRealTime()
      ->Unit(benchmark::kMillisecond);
  benchmark::RegisterBenchmark("close_ten_roads", close_ten_roads, workload)
      ->UseRealTime()
      ->Unit(benchmark::kMillisecond);
  register_family(dataset, workload.points);
  benchmark::RunSpecifiedBenchmarks();
}

}  // namespace
}  // namespace waymark

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  if (argc < 2)
    throw std::runtime_error("usage: waymark_benchmarks DATASET [--points | --ways | --speeds SEED | --closures SEED]");
  waymark::run(argv[1], argc > 2 ? argv[2] : "", argc > 3 ? static_cast<unsigned>(std::stoul(argv[3])) : 1);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
