#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "cli/commands.h"
#include "cli/compare_text.h"
#include "cli/query.h"
#include "cli/report.h"
#include "cli/text.h"
#include "engine/base/output_file.h"
#include "http/protocol/json.h"
#include "http/protocol/options.h"

namespace waymark::cli {
namespace {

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
  fmt::print("{}\n\n", comparison_caption(comparison, seed));
  for (const ComparisonRow& row : comparison_rows(comparison)) {
    std::apply(
        [](const auto&... cells) { fmt::print("{:<13}{:>9}{:>10}{:>11}{:>11}{:>10}{:>15}{:>12}{:>12}\n", cells...); },
        row);
  }
  if (const std::string notes = comparison_notes(comparison); !notes.empty()) fmt::print("\n{}", notes);
}

// What makes the figures differ from the plain profile's.
std::string conditions_text(const Router& router, const CompareArguments& arguments) {
  const TrafficInfo traffic = router.traffic(arguments.profile);
  std::string text;
  if (!arguments.profile.empty() && arguments.profile != traffic.profile) text += "; as " + arguments.profile;
  for (const auto& [name, value] : arguments.options) {
    const bool is_of_vehicle = http::find_option(http::kPreset, name) != nullptr;
    if (is_of_vehicle) text += fmt::format("; {} {}", name, quote(value));
  }
  if (traffic.speeds + traffic.closures > 0)
    text += fmt::format("; {} live speeds and {} closures", traffic.speeds, traffic.closures);
  return text;
}

void print_json(const Comparison& comparison, std::uint64_t seed) {
  http::JsonWriter json;
  json.raw(R"({"profile":)")
      .string(comparison.profile)
      .raw(fmt::format(R"(,"queries":{},"seed":{},"algorithms":)", comparison.queries, seed));
  json.array(comparison.algorithms, [&](const AlgorithmFigures& figures) {
    json.raw(fmt::format(
        R"({{"name":"{}","mean_us":{:.3f},"p99_us":{:.3f},"mean_path_us":{:.3f},"mean_settled":{:.1f},"speed_up":{:.2f},)"
        R"("preprocessing_seconds":{:.6f},"index_bytes":{},"mismatches":{},"epsilon":{},"mean_ratio":{:.6f},)"
        R"("worst_ratio":{:.6f},"ranks":)",
        to_string(figures.algorithm), figures.mean_us, figures.p99_us, figures.mean_path_us, figures.mean_settled,
        baseline_of(comparison).mean_us / figures.mean_us, figures.index.build_seconds, figures.index.bytes,
        figures.mismatches, figures.epsilon, figures.mean_ratio, figures.worst_ratio));
    json.array(figures.ranks,
               [&](const RankFigures& rank) {
                 json.raw(fmt::format(R"({{"rank":{},"median_us":{:.3f},"mean_settled":{:.1f}}})", rank.rank,
                                      rank.median_us, rank.mean_settled));
               })
        .raw("}");
  });
  if (const auto& labels = comparison.labels) {
    json.raw(fmt::format(R"(,"labels":{{"mean_us":{:.3f},"p99_us":{:.3f},"mean_hubs":{:.1f},)"
                         R"("preprocessing_seconds":{:.6f},"index_bytes":{},"mismatches":{}}})",
                         labels->mean_us, labels->p99_us, labels->mean_hubs, labels->index.build_seconds,
                         labels->index.bytes, labels->mismatches));
  }
  fmt::print("{}\n", json.raw("}").take());
}

}  // namespace

void run_compare(CompareArguments arguments) {
  // This command takes a plus sign, which a URL does not.
  if (const auto epsilon = arguments.options.find("epsilon");
      epsilon != arguments.options.end() && epsilon->second.starts_with('+'))
    epsilon->second.erase(0, 1);
  arguments.request =
      http::parse_call<CompareRequest>(raw_request("compare", arguments, {}), {arguments.request}).request;
  if (arguments.by_rank || !arguments.report.empty())
    arguments.request.rank_sources = (arguments.request.queries + 9) / 10;
  const Router router = open_router(arguments);
  std::optional<OutputFile> report;
  if (!arguments.report.empty()) report.emplace(arguments.report);  // So that a bad path shows before the work.
  const Comparison comparison = router.compare(arguments.request);
  (arguments.as_json ? print_json : print_table)(comparison, arguments.request.seed);
  if (arguments.by_rank && !arguments.as_json && !comparison.algorithms.front().ranks.empty()) print_ranks(comparison);
  if (report) {
    report->write(report_page(router, arguments.request, comparison, conditions_text(router, arguments)));
    report->commit();
  }
  const auto errs = [](const auto& figures) { return figures.mismatches > 0; };
  if (std::ranges::any_of(comparison.algorithms, errs) || (comparison.labels && errs(*comparison.labels))) {
    throw std::runtime_error("some weights differ from Dijkstra's");
  }
}

}  // namespace waymark::cli
