#pragma once

#include <array>
#include <string>
#include <vector>

#include "waymark/compare.h"

// A comparison in words and cells, for the terminal and the report alike.
namespace waymark::cli {

using ComparisonRow = std::array<std::string, 9>;

// Dijkstra if it ran, else the slowest.
const AlgorithmFigures& baseline_of(const Comparison& comparison);

std::string comparison_caption(const Comparison& comparison, std::uint64_t seed);

// The heading, and then one for each algorithm.
std::vector<ComparisonRow> comparison_rows(const Comparison& comparison);

std::string microseconds_text(double microseconds);
std::string settled_text(double mean);

// What the rows do not say, as whole lines.
std::string comparison_notes(const Comparison& comparison);

}  // namespace waymark::cli
