// waymark_benchmarks DATASET [Google Benchmark's options]   times the library's calls and its kernels
// waymark_benchmarks DATASET --points                       prints the random places that it uses

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <random>

#include "engine/ch/lanes.h"
#include "engine/search/queue.h"
#include "engine/store/store.h"
#include "http/json.h"
#include "waymark/router.h"

namespace waymark {
namespace {

constexpr std::size_t kPointCount = 20'000;

// Places between the first two nodes of random public roads of the main network.
std::vector<Point> random_points(const std::string& dataset) {
  const StoreReader store(dataset);
  const std::string& profile = store.manifest().info.profiles.front().name;
  const auto network = store.read<Network>(profile);
  const auto shapes = store.read<Shapes>(profile);
  std::vector<SegmentId> segments;
  for (const std::uint32_t wanted_flags : {std::uint32_t{Arc::kConnected}, 0U}) {
    for (const SegmentId segment : shapes.points.ids()) {
      if (network.arcs[forward_arc(segment)].flags == wanted_flags) segments.push_back(segment);
    }
    if (!segments.empty()) break;
  }
  std::mt19937_64 random(1);
  std::vector<Point> points;
  while (points.size() < kPointCount && !segments.empty()) {
    const auto line = shapes.points[segments[random() % segments.size()]];
    const Coordinate a = line[0].degrees();
    const Coordinate b = line[1].degrees();
    points.emplace_back((a.lon + b.lon) / 2, (a.lat + b.lat) / 2);
  }
  return points;
}

void table(benchmark::State& state, const std::string& dataset, const std::vector<Point>& points, Measures measures) {
  const Router router(dataset, {.threads = static_cast<unsigned>(state.range(1))});
  TableRequest request = {.measures = measures};
  // Sources and destinations are different places.
  for (std::size_t i = 0; i < 2 * static_cast<std::size_t>(state.range(0)); ++i) {
    request.points.push_back(points.at(i));
    (i % 2 == 0 ? request.sources : request.destinations).push_back(i);
  }
  while (state.KeepRunning()) benchmark::DoNotOptimize(router.table(request));
}

void route(benchmark::State& state, const std::string& dataset, const std::vector<Point>& points, Overview overview) {
  const Router router(dataset);
  for (std::size_t i = 0; state.KeepRunning(); i = (i + 2) % kPointCount) {
    benchmark::DoNotOptimize(router.route({.points = {points.at(i), points.at(i + 1)}, .overview = overview}));
  }
}

void nearest(benchmark::State& state, const std::string& dataset, const std::vector<Point>& points) {
  const Router router(dataset);
  for (std::size_t i = 0; state.KeepRunning(); i = (i + 1) % kPointCount)
    benchmark::DoNotOptimize(router.nearest({.point = points.at(i)}));
}

void pull_lanes(benchmark::State& state) {
  constexpr std::size_t kRows = 1024;
  const Array<Lanes> rows(kRows, Lanes{});
  std::vector<ChEdge> edges;
  for (std::size_t i = 0; i < kRows; ++i) edges.push_back({id_at<Rank>(i * 389 % kRows), {1, 1, 1}});
  const LaneKernels kernels = LaneKernels::choose(state.range(0) != 0);
  Lanes best = Lanes::unreachable();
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

BENCHMARK(pull_lanes)->ArgName("distances")->Arg(0)->Arg(1);
BENCHMARK(queue_pop_and_push)->ArgName("size")->Arg(30)->Arg(3000);
BENCHMARK(json_number);

void run(const std::string& dataset, bool only_points) {
  const std::vector<Point> points = random_points(dataset);
  if (only_points) {
    for (const Point& point : points) fmt::print("{:.6f},{:.6f}\n", point.location.lon, point.location.lat);
    return;
  }
  for (const auto& [name, measures] :
       {std::pair{"table/durations", Measures::kDurations}, {"table/both", Measures::kBoth}}) {
    benchmark::RegisterBenchmark(name, table, dataset, points, measures)
        ->ArgNames({"size", "cores"})
        ->ArgsProduct({{100, 1000}, {1, 2}})
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
  }
  for (const auto& [name, overview] : {std::pair{"route/none", Overview::kNone},
                                       {"route/simplified", Overview::kSimplified},
                                       {"route/full", Overview::kFull}}) {
    benchmark::RegisterBenchmark(name, route, dataset, points, overview)->Unit(benchmark::kMicrosecond);
  }
  benchmark::RegisterBenchmark("nearest", nearest, dataset, points)->Unit(benchmark::kMicrosecond);
  benchmark::RunSpecifiedBenchmarks();
}

}  // namespace
}  // namespace waymark

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  if (argc < 2) throw std::runtime_error("usage: waymark_benchmarks DATASET [--points]");
  waymark::run(argv[1], argc > 2 && std::string_view(argv[2]) == "--points");
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
