#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "cli/commands.h"
#include "cli/query.h"
#include "cli/text.h"
#include "http/json.h"
#include "http/vehicle_options.h"

namespace waymark::cli {
namespace {

std::string microseconds_text(double microseconds) { return elapsed_text(microseconds / 1e6); }

std::string settled_text(double mean) { return count_text(static_cast<std::uint64_t>(std::llround(mean))); }

// Against Dijkstra if it ran, else against the slowest.
const AlgorithmFigures& baseline_of(const Comparison& comparison) {
  return *std::ranges::max_element(comparison.algorithms, {}, [](const AlgorithmFigures& figures) {
    return std::pair(figures.algorithm == Algorithm::kDijkstra, figures.mean_us);
  });
}

void print_ranks(const Comparison& comparison) {
  fmt::print("\nBy Dijkstra rank: median time, and mean vertices settled\n\n{:>10}", "rank");
  for (const AlgorithmFigures& figures : comparison.algorithms) fmt::print("{:>21}", to_string(figures.algorithm));
  for (std::size_t i = 0; i < comparison.algorithms.front().ranks.size(); ++i) {
    fmt::print("\n{:>10}", count_text(comparison.algorithms.front().ranks[i].rank));
    for (const AlgorithmFigures& figures : comparison.algorithms) {
      fmt::print("{:>11}{:>10}", microseconds_text(figures.ranks[i].median_us),
                 settled_text(figures.ranks[i].mean_settled));
    }
  }
  fmt::print("\n");
}

void print_table(const Comparison& comparison, std::uint64_t seed) {
  static constexpr std::string_view kRow = "{:<11}{:>9}{:>10}{:>11}{:>11}{:>10}{:>15}{:>12}{:>12}\n";
  const AlgorithmFigures& baseline = baseline_of(comparison);
  fmt::print("{} random queries on the profile {}, seed {}, one thread; speed-up over {}\n\n",
             count_text(comparison.queries), comparison.profile, seed, to_string(baseline.algorithm));
  fmt::print(kRow, "algorithm", "mean", "p99", "with path", "settled", "speed-up", "preprocessing", "index size",
             "mismatches");
  for (const AlgorithmFigures& figures : comparison.algorithms) {
    const bool has_index = figures.index.bytes > 0;
    const double speed_up = baseline.mean_us / figures.mean_us;
    fmt::print(kRow, to_string(figures.algorithm), microseconds_text(figures.mean_us),
               microseconds_text(figures.p99_us), microseconds_text(figures.mean_path_us),
               settled_text(figures.mean_settled), fmt::format("{:.{}f}x", speed_up, speed_up < 100 ? 1 : 0),
               has_index ? elapsed_text(figures.index.build_seconds) : "-",
               has_index ? bytes_text(figures.index.bytes) : "-", figures.mismatches);
  }
  if (!baseline.ranks.empty()) print_ranks(comparison);
}

void print_json(const Comparison& comparison, std::uint64_t seed) {
  http::JsonWriter json;
  json.raw(R"({"profile":)")
      .string(comparison.profile)
      .raw(fmt::format(R"(,"queries":{},"seed":{},"algorithms":)", comparison.queries, seed));
  json.array(comparison.algorithms, [&](const AlgorithmFigures& figures) {
    json.raw(fmt::format(
        R"({{"name":"{}","mean_us":{:.3f},"p99_us":{:.3f},"mean_path_us":{:.3f},"mean_settled":{:.1f},"speed_up":{:.2f},)"
        R"("preprocessing_seconds":{:.6f},"index_bytes":{},"mismatches":{},"ranks":)",
        to_string(figures.algorithm), figures.mean_us, figures.p99_us, figures.mean_path_us, figures.mean_settled,
        baseline_of(comparison).mean_us / figures.mean_us, figures.index.build_seconds, figures.index.bytes,
        figures.mismatches));
    json.array(figures.ranks,
               [&](const RankFigures& rank) {
                 json.raw(fmt::format(R"({{"rank":{},"median_us":{:.3f},"mean_settled":{:.1f}}})", rank.rank,
                                      rank.median_us, rank.mean_settled));
               })
        .raw("}");
  });
  fmt::print("{}\n", json.raw("}").take());
}

}  // namespace

void run_compare(CompareArguments arguments) {
  for (const std::string& name : arguments.algorithms) arguments.request.algorithms.push_back(parse_algorithm(name));
  if (arguments.by_rank) arguments.request.rank_sources = (arguments.request.queries + 9) / 10;
  arguments.request.profile = arguments.profile;
  for (const auto& [name, value] : arguments.options)
    http::apply_vehicle_option({name, value}, arguments.request.vehicle);
  const Comparison comparison = open_router(arguments).compare(arguments.request);
  (arguments.as_json ? print_json : print_table)(comparison, arguments.request.seed);
  if (std::ranges::any_of(comparison.algorithms,
                          [](const AlgorithmFigures& figures) { return figures.mismatches > 0; })) {
    throw std::runtime_error("some weights differ from Dijkstra's");
  }
}

}  // namespace waymark::cli
