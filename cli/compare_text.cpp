#include "cli/compare_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/text.h"

namespace waymark::cli {

std::string microseconds_text(double microseconds) { return elapsed_text(microseconds / 1e6); }

std::string settled_text(double mean) { return count_text(static_cast<std::uint64_t>(std::llround(mean))); }

const AlgorithmFigures& baseline_of(const Comparison& comparison) {
  return *std::ranges::max_element(comparison.algorithms, {}, [](const AlgorithmFigures& figures) {
    return std::pair(figures.algorithm == Algorithm::kDijkstra, figures.mean_us);
  });
}

std::string comparison_caption(const Comparison& comparison, std::uint64_t seed) {
  return fmt::format("{} random queries on the profile {}, seed {}, one thread; speed-up over {}",
                     count_text(comparison.queries), comparison.profile, seed,
                     to_string(baseline_of(comparison).algorithm));
}

std::vector<ComparisonRow> comparison_rows(const Comparison& comparison) {
  std::vector<ComparisonRow> rows = {
      {"algorithm", "mean", "p99", "with path", "settled", "speed-up", "preprocessing", "index size", "mismatches"}};
  const auto add = [&](std::string_view name, const auto& figures, const std::string& with_path, double settled) {
    const bool has_index = figures.index.bytes > 0;
    const double speed_up = baseline_of(comparison).mean_us / figures.mean_us;
    rows.push_back({std::string(name), microseconds_text(figures.mean_us), microseconds_text(figures.p99_us), with_path,
                    settled_text(settled), fmt::format("{:.{}f}x", speed_up, speed_up < 100 ? 1 : 0),
                    has_index ? elapsed_text(figures.index.build_seconds) : "-",
                    has_index ? bytes_text(figures.index.bytes) : "-", std::to_string(figures.mismatches)});
  };
  for (const AlgorithmFigures& figures : comparison.algorithms)
    add(to_string(figures.algorithm), figures, microseconds_text(figures.mean_path_us), figures.mean_settled);
  if (comparison.labels) add("labels", *comparison.labels, "-", comparison.labels->mean_hubs);
  return rows;
}

std::string comparison_notes(const Comparison& comparison) {
  std::string notes;
  for (const AlgorithmFigures& figures : comparison.algorithms) {
    if (figures.algorithm == Algorithm::kParallelAlt) notes += "parallel_alt alone uses a second thread.\n";
    if (figures.epsilon == 1) continue;
    notes += fmt::format(
        "{} is inexact, with epsilon {}: its weights are {:.2f}% above the least, and at worst {:.1f}%.\n",
        to_string(figures.algorithm), figures.epsilon, 100 * (figures.mean_ratio - 1), 100 * (figures.worst_ratio - 1));
  }
  if (comparison.labels)
    notes +=
        "labels are made for the ends of these trips alone, and give no path. They settle nothing: that column has "
        "their hubs.\n";
  return notes;
}

}  // namespace waymark::cli
